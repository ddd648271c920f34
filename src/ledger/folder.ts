import { existsSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LEDGER_FILE } from './layout.js';
import { foldersIn, isRunFolder } from './locate.js';
import { hasLockFile, tryLockRun, unlockRun } from './lock.js';

/** Makes and locks a folder named for the time. It becomes a run once it holds a plan or a summary. */
export function claimRunFolder(reportsFolder: string, at: Date = new Date()): string {
  mkdirSync(reportsFolder, { recursive: true });
  const ignoreFile = join(reportsFolder, '.gitignore');
  if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
  for (const folder of foldersIn(reportsFolder)) {
    if (!isRunFolder(folder) && hasLockFile(folder) && tryLockRun(folder)) releaseRunFolder(folder);
  }

  for (let time = at.getTime(); ; time++) {
    const folder = join(reportsFolder, new Date(time).toISOString().replace(/[:.]/g, '-'));
    if (mkdirSync(folder, { recursive: true }) !== undefined && tryLockRun(folder)) return folder;
  }
}

/** Unlocks a folder, and removes it if it never became a run. One with trials was a run, even if its plan is lost. */
export function releaseRunFolder(folder: string): void {
  const hasTrials =
    existsSync(join(folder, 'trials')) || statSync(join(folder, LEDGER_FILE), { throwIfNoEntry: false })?.size;
  if (!isRunFolder(folder) && !hasTrials) rmSync(folder, { recursive: true, force: true });
  unlockRun(folder);
}

export function markLatest(folder: string): void {
  const pending = join(folder, 'latest');
  const latest = join(dirname(folder), 'latest');
  rmSync(pending, { force: true });
  symlinkSync(basename(folder), pending);
  // Archives and CI caches often turn the link into a copy of the run.
  if (foldersIn(dirname(folder)).includes(latest)) rmSync(latest, { recursive: true });
  renameSync(pending, latest);
}
