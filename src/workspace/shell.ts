import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { NetworkAccess, Workspace } from './types.js';

/** If output is too long, this much of its start and of its end is kept. */
const KEPT_BYTES = 512 * 1024;

export interface ShellOptions {
  timeoutMs: number;
  /** By default the command has no network. */
  network?: NetworkAccess;
  env?: Record<string, string>;
  cwd?: string;
  signal?: AbortSignal;
}

export interface ShellResult {
  /** The code is null if the command was killed. */
  code: number | null;
  /** This holds both stdout and stderr, in the order in which they were written. */
  output: string;
}

export async function runShell(
  workspace: Pick<Workspace, 'run' | 'exchange'>,
  command: string,
  { network = { reach: 'nothing' }, ...options }: ShellOptions,
): Promise<ShellResult> {
  // The file lies next to the exchange folder, where no sandboxed process can swap it.
  const folder = mkdtempSync(join(dirname(workspace.exchange.outside), 'shell-'));
  const file = join(folder, 'output');
  const output = openSync(file, 'w+');
  try {
    const argv = ['/bin/sh', '-c', command];
    const { code } = await workspace.run({ ...options, argv, network, stdoutFile: file, stderrFile: file });
    return { code, output: bothEnds(output) };
  } finally {
    closeSync(output);
    rmSync(folder, { recursive: true, force: true });
  }
}

function bothEnds(file: number): string {
  const { size } = fstatSync(file);
  const read = (start: number, length: number): string => {
    const buffer = Buffer.alloc(length);
    return buffer.toString('utf8', 0, readSync(file, buffer, 0, length, start));
  };
  if (size <= 2 * KEPT_BYTES) return read(0, size);
  return `${read(0, KEPT_BYTES)}\n[${size - 2 * KEPT_BYTES} bytes left out]\n${read(size - KEPT_BYTES, KEPT_BYTES)}`;
}
