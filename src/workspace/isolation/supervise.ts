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
import { awakeMs } from '../../clock.js';
import { SetupError } from '../setup-error.js';
import type { Exit } from '../types.js';
import { startInGroup } from './process-group.js';
import { markedProcesses, MARKER, signalAll } from './processes.js';
import type { Command, Enclosure, Ended } from './types.js';

export const OUTPUT_LIMIT = 64 * 2 ** 20;
const LEAST_ROOM = 2 ** 20;
const POLL_MS = 50;
const GRACE_MS = 2000;

/** Descriptor 3 tells a sandbox that could not start from a program that failed. */
const ENTER = 'cd -- "$1" || { printf lost >&3; exit 1; }; unset OLDPWD; printf entered >&3; shift; exec 3>&-;';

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
export async function supervise(job: Job, enclosure: Enclosure): Promise<Omit<Exit, 'denied'>> {
  const input = job.stdin ? overwrite(join(job.folder, 'stdin'), job.stdin) : '/dev/null';
  const outputs: number[] = [];
  try {
    for (const file of new Set([job.stdoutFile, job.stderrFile])) {
      outputs.push(openSync(file, 'a'));
      if (fstatSync(outputs.at(-1)!).size > 0) ftruncateSync(outputs.at(-1)!);
    }
    if (job.signal?.aborted) return { code: null, endedBy: 'abort' };
    const { said, ...exit } = await watch(job, enclosure, [input, job.stdoutFile, job.stderrFile], outputs);
    assertRoomIn(job.folder);
    if (exit.endedBy !== null || said === 'entered') return exit;
    const output = readFileSync(job.stderrFile, 'utf8').trim();
    if (said === 'lost') throw new SetupError(`The folder ${job.cwd} is not in the workspace.`, output);
    throw new Error(`The sandbox could not start: ${output}`);
  } finally {
    for (const file of outputs) closeSync(file);
  }
}

/** On a full disk an agent's writes fail, and what it left says nothing about it. */
function assertRoomIn(folder: string): void {
  const { bavail, bsize, files, ffree } = statfsSync(folder);
  if (bavail * bsize >= LEAST_ROOM && (files === 0 || ffree > 0)) return;
  const message = `The disk that holds ${folder} is full. Free some space, or set TMPDIR to a folder on another.`;
  throw Object.assign(new Error(message), { code: 'ENOSPC' });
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
  { prefix, env, launcher }: Enclosure,
  files: Command['files'],
  outputs: number[],
): Promise<Ended & Pick<Exit, 'endedBy'>> {
  // As process 1 of a sandbox the shell stays, since a program there would ignore signals and leave zombies.
  const script = `${ENTER} ${launcher ? '(exec "$@"); exit' : 'exec "$@"'}`;
  const argv = prefix.concat('/bin/sh', '-c', script, 'sh', job.cwd, job.argv);
  const { group, exited } = (launcher?.start ?? startInGroup)({ argv, env: { ...env, [MARKER]: job.mark }, files });
  if (group === undefined) return { ...(await exited), endedBy: null };

  const began = awakeMs();
  const flooded = (): number[] => outputs.filter((file) => fstatSync(file).size > OUTPUT_LIMIT);
  let ending: { reason: NonNullable<Exit['endedBy']>; killAt: number } | undefined;
  // A launcher's group is spared: bubblewrap exits only when the last process inside has.
  const signal = (name: NodeJS.Signals): void =>
    signalAll([...(launcher ? [] : [-group]), ...markedProcesses(job.mark).filter((pid) => pid !== group)], name);
  const end = (reason: NonNullable<Exit['endedBy']>): void => {
    if (ending) return;
    ending = { reason, killAt: awakeMs() + GRACE_MS };
    signal('SIGTERM');
  };
  const abort = (): void => end('abort');
  const poll = setInterval(() => {
    const now = awakeMs();
    const isFlooded = flooded().length > 0;
    if (isFlooded) end('output-limit');
    if (now - began > job.timeoutMs) end('timeout');
    if (ending && (isFlooded || now > ending.killAt)) signal('SIGKILL');
    if (ending && now > ending.killAt + GRACE_MS) signalAll([-group], 'SIGKILL');
  }, POLL_MS);
  job.signal?.addEventListener('abort', abort);
  try {
    // The last resort ends a launcher too.
    const { code, said } = await exited.catch((error: unknown) =>
      ending ? { code: null, said: '' } : Promise.reject(error),
    );
    const cut = flooded();
    for (const file of cut) ftruncateSync(file, OUTPUT_LIMIT);
    const endedBy = ending?.reason ?? (cut.length > 0 ? 'output-limit' : null);
    return { code: endedBy === null ? code : null, said, endedBy };
  } finally {
    clearInterval(poll);
    job.signal?.removeEventListener('abort', abort);
  }
}
