import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Exit, Launch, Workspace } from '../workspace/types.js';

const POLL_MS = 200;
const buffer = Buffer.allocUnsafe(64 * 1024);

export interface Finished extends Exit {
  stdout: string;
  stderr: string;
}

/** Reads an agent's output as it comes, in whole lines. */
export interface Watcher {
  stdout(lines: string): void;
  stderr(lines: string): void;
  /** The agent is ended as soon as this returns true. */
  shouldEnd(): boolean;
}

/** Runs an agent. Output goes to files: several CLIs drop what is still queued for a pipe when they exit. */
export async function runAgentProcess(
  workspace: Workspace,
  launch: Omit<Launch, 'stdoutFile' | 'stderrFile'>,
  watcher?: Watcher,
): Promise<Finished> {
  launch.signal?.throwIfAborted();
  const stdout = new Output(workspace.exchange.outside, watcher?.stdout);
  const stderr = new Output(workspace.exchange.outside, watcher?.stderr);
  const earlyEnd = new AbortController();
  const signal = AbortSignal.any([earlyEnd.signal, ...(launch.signal ? [launch.signal] : [])]);
  const poll =
    watcher &&
    setInterval(() => {
      stdout.readMore();
      stderr.readMore();
      if (watcher.shouldEnd()) earlyEnd.abort();
    }, POLL_MS);
  try {
    const files = { stdoutFile: stdout.path, stderrFile: stderr.path };
    const exit = await workspace.run({ ...launch, ...files, signal });
    launch.signal?.throwIfAborted();
    return { ...exit, stdout: stdout.finish(), stderr: stderr.finish() };
  } finally {
    clearInterval(poll);
    stdout.discard();
    stderr.discard();
  }
}

/** The file is opened before the agent starts, so that the agent cannot put a link or a pipe in its place. */
class Output {
  readonly path: string;
  private readonly descriptor: number;
  private readonly decoder = new StringDecoder('utf8');
  private wholeLines = '';
  private lastLine = '';

  constructor(
    folder: string,
    private readonly onLines?: (lines: string) => void,
  ) {
    this.path = join(folder, randomUUID());
    this.descriptor = openSync(this.path, 'wx+', 0o600);
  }

  readMore(): void {
    for (let size; (size = readSync(this.descriptor, buffer)) > 0;) {
      const text = this.decoder.write(buffer.subarray(0, size));
      const end = text.lastIndexOf('\n') + 1;
      if (end > 0) this.take(text.slice(0, end));
      this.lastLine += text.slice(end);
    }
  }

  finish(): string {
    this.readMore();
    this.take(this.decoder.end());
    return this.wholeLines;
  }

  discard(): void {
    closeSync(this.descriptor);
    rmSync(this.path, { force: true, recursive: true });
  }

  private take(restOfLines: string): void {
    const lines = this.lastLine + restOfLines;
    this.lastLine = '';
    this.wholeLines += lines;
    this.onLines?.(lines);
  }
}
