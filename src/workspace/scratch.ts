import { lstatSync, mkdtempSync, readdirSync, readlinkSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { UserError } from '../errors.js';
import { isRunning } from '../program.js';
import { sha256 } from '../text/hash.js';
import { removeLargeTree, removeTree } from './files/remove.js';
import { markedProcesses, signalAll } from './isolation/processes.js';
import { isWithin, realPathOf } from './paths.js';

/** A socket's path can have only 103 bytes, and programs assume that TMPDIR is no longer than on a Mac. */
const LONGEST_TEMP = 49;

export async function withScratch<Result>(root: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const scratch = await openScratch(root);
  try {
    return await work(scratch);
  } finally {
    await removeTree(scratch);
  }
}

/**
 * Makes a private folder outside the checkout and HOME, because an agent would find their instruction files by walking
 * upwards.
 */
export async function openScratch(root: string, parents = [tmpdir(), '/tmp', '/var/tmp']): Promise<string> {
  const avoided = [root, realPathOf(homedir())].filter((folder) => folder !== undefined && folder !== '/') as string[];
  const parent = parents
    .map(realPathOf)
    .find((folder) => folder !== undefined && !avoided.some((other) => isWithin(folder, other)));
  if (parent === undefined) {
    throw new UserError('There is no temp folder outside the repo and HOME.', 'Set TMPDIR to one.');
  }
  const prefix = `agents-bench-${processScope()}-`;
  await clearAbandoned(parent, prefix);
  return mkdtempSync(join(parent, `${prefix}${process.pid}-`));
}

/** Makes a folder with a short path for trials' TMPDIRs, unless the path of `scratch` is short enough. */
export async function openShortScratch(root: string, scratch: string): Promise<string | undefined> {
  if (Buffer.byteLength(join(scratch, '99/tmp')) <= LONGEST_TEMP) return undefined;
  // If /tmp is not writable, the long path has to do.
  return openScratch(root, ['/tmp']).catch(() => undefined);
}

/** A process id is valid only on one machine and in one PID namespace, and several of those may share a temp folder. */
function processScope(): string {
  return sha256(hostname() + (process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : '')).slice(0, 6);
}

async function clearAbandoned(parent: string, prefix: string): Promise<void> {
  const abandoned = readdirSync(parent)
    .filter((name) => name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length))))
    .map((name) => join(parent, name))
    .filter((folder) => lstatSync(folder, { throwIfNoEntry: false })?.uid === process.getuid?.());
  // Another run may be clearing the same folders.
  await Promise.allSettled(
    abandoned.map(async (folder) => {
      signalAll(markedProcesses(`${basename(folder)}/`), 'SIGKILL');
      await removeLargeTree(folder);
    }),
  );
}
