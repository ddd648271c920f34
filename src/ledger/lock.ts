import { closeSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../errors.js';
import { tryLockFile } from '../file-lock.js';

/** It stays after the run: if it were removed, two processes could each lock a file of this name. */
const LOCK_FILE = '.lock';

/** This holds the file descriptor of each lock that this process has, by run folder. */
const held = new Map<string, number>();

/** One process writes a ledger at a time. */
export function lockRun(folder: string): void {
  if (!tryLockRun(folder)) throw new UserError(`Run ${basename(folder)} is still going.`, 'Let it end, or stop it.');
}

export function tryLockRun(folder: string): boolean {
  const file = tryLockFile(join(folder, LOCK_FILE));
  if (file === undefined) return false;
  // Another process may just have taken the folder for an abandoned one, and removed it.
  const isLocked = hasLockFile(folder);
  if (isLocked) held.set(folder, file);
  else closeSync(file);
  return isLocked;
}

export function unlockRun(folder: string): void {
  const file = held.get(folder);
  if (file !== undefined) closeSync(file);
  held.delete(folder);
}

export function hasLockFile(folder: string): boolean {
  return existsSync(join(folder, LOCK_FILE));
}

/** Throws if a run that this process has locked was deleted. That explains whatever else went wrong. */
export function refuseDeletedRun(folders: Iterable<string> = held.keys()): void {
  for (const folder of folders) {
    if (!held.has(folder) || hasLockFile(folder)) continue;
    throw new UserError(
      'The folder of this run was deleted while the run was going, so its trials are lost.',
      'Start it again. "git clean -x" deletes runs, unless you add "-e .agents-bench".',
      { file: folder },
    );
  }
}
