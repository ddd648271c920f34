import { spawn } from 'node:child_process';
import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  rmSync,
  statfsSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '../setup-error.js';
import type { Exit } from '../types.js';
import { markedProcesses, MARKER, signalAll } from './processes.js';
import type { Enclosure } from './types.js';
import { guardGroup } from './watchdog.js';

export const OUTPUT_LIMIT = 64 * 2 ** 20;
const LEAST_ROOM = 2 ** 20;
const POLL_MS = 50;
const GRACE_MS = 2000;

/** Descriptor 3 tells a sandbox that could not start from a program that failed. */
const ENTER = 'printf s >&3 && cd -- "$1" || exit; unset OLDPWD; printf d >&3; shift; exec 3>&-;';

export interface Job {
  argv: string[];
  /** As the process sees it. */
  cwd: string;
  stdin?: string;
  stdoutFile: string;
  stderrFile: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** For our own files. No process of the job can reach it. */
  folder: string;
  /** Unique to the workspace. */
  mark: string;
}

/**
 * Runs a job until it and all that it started are gone. Input and output are files: no grandchild can hold them open,
 * a flood costs no memory, and `/dev/stdin` works, which it does not on the sockets that Node calls pipes.
 */
export async function supervise(job: Job, enclosure: Enclosure, contained: boolean): Promise<Omit<Exit, 'denied'>> {
  const input = job.stdin ? overwrite(join(job.folder, 'stdin'), job.stdin) : '/dev/null';
  const files: number[] = [];
  try {
    files.push(openSync(input, 'r'), openSync(job.stdoutFile, 'w'));
    files.push(job.stderrFile === job.stdoutFile ? files[1]! : openSync(job.stderrFile, 'w'));
    files.push(openSync(join(job.folder, 'progress'), 'a'));
    const stepsBefore = fstatSync(files[3]!).size;
    if (job.signal?.aborted) return { code: null, endedBy: 'abort' };
    const exit = await watch(job, enclosure, contained, files);
    assertRoomIn(job.folder);
    const steps = fstatSync(files[3]!).size - stepsBefore;
    if (exit.endedBy !== null || steps === 2) return exit;
    const output = readFileSync(job.stderrFile, 'utf8').trim();
    if (steps === 1) throw new SetupError(`The folder ${job.cwd} is not in the workspace.`, output);
    throw new Error(`The sandbox could not start: ${output}`);
  } finally {
    for (const file of new Set(files)) closeSync(file);
  }
}

/** On a full disk an agent's writes fail, and what it left says nothing about it. */
function assertRoomIn(folder: string): void {
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  if (bavail * bsize >= LEAST_ROOM && (files === 0 || ffree > 0)) return;
  throw new Error(`The disk that holds ${folder} is full. Free some space, or set TMPDIR to a folder on another.`);
}

/** In place: a file that is emptied and written again is flushed to the disk at once. */
function overwrite(file: string, text: string): string {
  try {
    writeFileSync(file, text, { flag: 'r+' });
    truncateSync(file, Buffer.byteLength(text));
  } catch {
    rmSync(file, { force: true });
    writeFileSync(file, text);
  }
  return file;
}

async function watch(
  job: Job,
  enclosure: Enclosure,
  contained: boolean,
  files: number[],
): Promise<Omit<Exit, 'denied'>> {
  // As process 1 of a sandbox the shell stays, since a program there would ignore signals and leave zombies.
  const script = `${ENTER} ${contained ? '(exec "$@"); exit' : 'exec "$@"'}`;
  const [program, ...args] = [...enclosure.prefix, '/bin/sh', '-c', script, 'sh', job.cwd, ...job.argv];
  const env = { ...enclosure.env, [MARKER]: job.mark };
  const child = spawn(program!, args, { stdio: files, env, cwd: '/', detached: true });
  const exited = new Promise<number | null>((resolve, reject) => child.on('error', reject).on('exit', resolve));
  const { pid } = child;
  if (pid === undefined) return { code: await exited, endedBy: null };

  const began = performance.now();
  const outputs = files.slice(1, 3);
  const flooded = (): number[] => outputs.filter((file) => fstatSync(file).size > OUTPUT_LIMIT);
  let ending: { reason: NonNullable<Exit['endedBy']>; killAt: number } | undefined;
  // bubblewrap itself is spared: it exits only when the last process inside has.
  const signal = (name: NodeJS.Signals): void =>
    signalAll([...(contained ? [] : [-pid]), ...markedProcesses(job.mark).filter((other) => other !== pid)], name);
  const end = (reason: NonNullable<Exit['endedBy']>): void => {
    if (ending) return;
    ending = { reason, killAt: performance.now() + GRACE_MS };
    signal('SIGTERM');
  };
  const abort = (): void => end('abort');
  const poll = setInterval(() => {
    const now = performance.now();
    const isFlooded = flooded().length > 0;
    if (isFlooded) end('output-limit');
    if (now - began > job.timeoutMs) end('timeout');
    if (ending && (isFlooded || now > ending.killAt)) signal('SIGKILL');
    if (ending && now > ending.killAt + GRACE_MS) signalAll([-pid], 'SIGKILL');
  }, POLL_MS);
  job.signal?.addEventListener('abort', abort);
  const release = contained ? undefined : guardGroup(pid);
  try {
    const code = await exited;
    if (!contained) await endStragglers(job.mark, pid, performance.now() - began < 1000 ? pid : 0);
    const cut = flooded();
    for (const file of cut) ftruncateSync(file, OUTPUT_LIMIT);
    const endedBy = ending?.reason ?? (cut.length > 0 ? 'output-limit' : null);
    return { code: endedBy === null ? code : null, endedBy };
  } finally {
    clearInterval(poll);
    job.signal?.removeEventListener('abort', abort);
    release?.();
  }
}

async function endStragglers(mark: string, group: number, after: number): Promise<void> {
  signalAll([-group], 'SIGKILL');
  for (let round = 0; round < 200; round++) {
    const left = markedProcesses(mark, after);
    if (left.length === 0) return;
    signalAll(left, 'SIGKILL');
    await sleep(5);
  }
}
