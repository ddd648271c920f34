import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { awakeMs } from '../../clock.js';
import { SetupError } from '../setup-error.js';
import type { Exit } from '../types.js';
import { type ProcessTree, startProcessTree, type Stdio } from './process-tree.js';
import type { Wrapper } from './types.js';

export const OUTPUT_LIMIT = 64 * 2 ** 20;
const MIN_FREE_BYTES = 2 ** 20;
const POLL_MS = 50;
const GRACE_MS = 2000;

/** This script runs before the command. What it writes to descriptor 3 shows that the sandbox itself did start. */
const ENTER = 'cd -- "$1" || { printf no-folder >&3; exit 1; }; unset OLDPWD; printf started >&3; shift; exec 3>&-;';

export interface ProcessRequest {
  argv: string[];
  /** This path is as the process sees it. */
  cwd: string;
  stdin?: string;
  stdoutFile: string;
  stderrFile: string;
  timeoutMs: number;
  signal: AbortSignal;
  /** The file that holds `stdin` goes into this folder, which the command cannot reach. */
  folder: string;
  /** The command's processes are found by this text, which must be unique to the workspace. */
  mark: string;
}

/**
 * Runs a command until it and all that it started are gone. Input and output are files, because no grandchild can keep
 * a file from ending, a flood of output costs no memory, and `/dev/stdin` fails on the sockets that Node uses as pipes.
 */
export async function supervise(
  request: ProcessRequest,
  { prefix, env, hasPidNamespace }: Wrapper,
): Promise<Omit<Exit, 'denied'>> {
  const descriptors: number[] = [];
  try {
    descriptors.push(openSync(inputFileOf(request), 'r'));
    for (const file of [request.stdoutFile, request.stderrFile]) descriptors.push(openSync(file, 'a'));
    const outputs = descriptors.slice(1);
    for (const output of outputs) if (fstatSync(output).size > 0) ftruncateSync(output);
    if (request.signal.aborted) return { code: null, endedBy: 'abort' };

    // The shell stays as process 1 of a namespace, because a program in that place would ignore signals and leave zombies.
    const script = `${ENTER} ${hasPidNamespace ? '(exec "$@"); exit' : 'exec "$@"'}`;
    const argv = [...prefix, '/bin/sh', '-c', script, 'sh', request.cwd, ...request.argv];
    const tree = startProcessTree({ argv, env, stdio: descriptors as Stdio, mark: request.mark, hasPidNamespace });
    const endedBy = await enforceLimits(tree, request, outputs);
    const { code, status } = await tree.exited;
    assertFreeSpace(request.folder);
    if (endedBy !== null) return { code: null, endedBy };
    // Bubblewrap turns a signal inside the sandbox into an exit code, so this one came from outside.
    if (hasPidNamespace && code === null) throw new Error('The sandbox was killed from outside.');
    if (status === 'started') return { code, endedBy };
    const output = readFileSync(request.stderrFile, 'utf8').trim();
    if (status === 'no-folder') throw new SetupError(`The folder ${request.cwd} is not in the workspace.`, output);
    throw new Error(`The sandbox could not start: ${output}`);
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
  }
}

function inputFileOf({ stdin, folder }: ProcessRequest): string {
  if (!stdin) return '/dev/null';
  const file = join(folder, 'stdin');
  // An earlier process may have changed the file's mode through /dev/stdin.
  rmSync(file, { force: true });
  writeFileSync(file, stdin);
  return file;
}

/** Waits for the processes, and ends them on an abort, a timeout or too much output. Returns which it was, if any. */
async function enforceLimits(
  tree: ProcessTree,
  { timeoutMs, signal }: ProcessRequest,
  outputs: number[],
): Promise<Exit['endedBy']> {
  const began = awakeMs();
  const oversized = (): number[] => outputs.filter((output) => fstatSync(output).size > OUTPUT_LIMIT);
  let ending: { reason: Exit['endedBy']; killAt: number } | undefined;
  const end = (reason: Exit['endedBy']): void => {
    if (ending) return;
    ending = { reason, killAt: awakeMs() + GRACE_MS };
    tree.signal('SIGTERM');
  };
  const poll = setInterval(() => {
    const now = awakeMs();
    const isFlooded = oversized().length > 0;
    if (signal.aborted) end('abort');
    if (isFlooded) end('output-limit');
    if (now - began > timeoutMs) end('timeout');
    if (ending && (isFlooded || now > ending.killAt)) tree.signal('SIGKILL');
    if (ending && now > ending.killAt + GRACE_MS) tree.killGroup();
  }, POLL_MS);
  await tree.exited.finally(() => clearInterval(poll));
  const tooLong = oversized();
  for (const output of tooLong) ftruncateSync(output, OUTPUT_LIMIT);
  return ending?.reason ?? (tooLong.length > 0 ? 'output-limit' : null);
}

/** On a full disk an agent's writes fail, so what it left behind would be false evidence. */
function assertFreeSpace(folder: string): void {
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  if (bavail * bsize >= MIN_FREE_BYTES && (files === 0 || ffree > 0)) return;
  const message = `The disk that holds ${folder} is full. Free some space, or set TMPDIR to a folder on another.`;
  throw Object.assign(new Error(message), { code: 'ENOSPC' });
}
