import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../errors.js';
import { isRunning } from '../program.js';

const LOCK_FILE = 'writer.pid';

/** One process writes a ledger at a time. */
export function lockRun(folder: string): void {
  const file = join(folder, LOCK_FILE);
  if (lockStateOf(folder) === 'held') {
    throw new UserError(`Run ${basename(folder)} is still going.`, 'Let it end. If it has, delete this file.', {
      file,
    });
  }
  unlockRun(folder);
  writeFileSync(file, String(process.pid), { flag: 'wx' });
}

export function unlockRun(folder: string): void {
  rmSync(join(folder, LOCK_FILE), { force: true });
}

export function lockStateOf(folder: string): 'free' | 'held' | 'abandoned' {
  const file = join(folder, LOCK_FILE);
  if (!existsSync(file)) return 'free';
  const pid = Number(readFileSync(file, 'utf8'));
  // A kill or a full disk can leave the file empty, and 0 would mean our own process group.
  return pid > 0 && pid !== process.pid && isRunning(pid) ? 'held' : 'abandoned';
}
