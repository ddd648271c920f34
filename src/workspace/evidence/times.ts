import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../evidence/changes.js';
import { type FileState, stateOf } from '../files/walk.js';
import { foldersAbove, realPathOf } from '../paths.js';
import type { Checkout } from './checkouts.js';

export type ChangeTime = Pick<FileChange, 'changedAt' | 'changedBy'>;

/** When a path of a checkout last changed. It goes by ctime, which no process can set back. */
export function timeOf(checkout: Checkout, path: string): ChangeTime {
  const state = checkout.touched.get(path);
  return state?.kind === 'file' || state?.kind === 'link'
    ? { changedAt: state.ctimeMs }
    : timeOfRemoval(checkout, path);
}

/**
 * Renaming a folder changes the ctime of that folder alone. Of the folders above a file, this gives those that may have
 * been renamed after the file was written: their last change was not to their entries, or the file predates the trial.
 */
export function laterFoldersAbove({ touched }: Checkout, path: string, readyAt: number): Map<string, number> {
  const writtenAt = touched.get(path)?.ctimeMs ?? Infinity;
  return new Map(
    foldersAbove(path).flatMap((folder) => {
      const { ctimeMs = 0, mtimeMs = 0 } = touched.get(folder) ?? {};
      return ctimeMs > writtenAt && (ctimeMs > mtimeMs || writtenAt < readyAt) ? [[folder, ctimeMs] as const] : [];
    }),
  );
}

/** A removal changes the folder that held the file, but so does any later entry, so that gives only a bound. */
function timeOfRemoval({ written }: Checkout, path: string): ChangeTime {
  const present = ['.', ...foldersAbove(path), path]
    .map((part) => join(written, part))
    .filter((file, index, all) => index === 0 || (isRealFolder(all[index - 1]!) && exists(file)));
  const [nearest, holder] = [present.at(-1)!, present.at(-2)].map((file) => (file ? stateOf(file) : undefined));
  if (nearest!.kind !== 'other') return { changedBy: nearest!.ctimeMs };
  return timeOfWhiteout(present.at(-1)!, holder!, written);
}

/** An overlay marks all removals with links to one device file. If that never changed after its birth, they were all then. */
function timeOfWhiteout(file: string, holder: FileState, written: string): ChangeTime {
  const { birthtimeMs, ctimeMs } = lstatSync(file);
  // Where a system keeps no time of birth, Node gives the ctime for it.
  const folder = lstatSync(written);
  const isExact = birthtimeMs === ctimeMs && folder.birthtimeMs !== folder.ctimeMs;
  return isExact ? { changedAt: ctimeMs } : { changedBy: Math.min(ctimeMs, holder.ctimeMs) };
}

function isRealFolder(path: string): boolean {
  return realPathOf(path) === path && lstatSync(path).isDirectory();
}

/** A path may be too long to look at. */
function exists(path: string): boolean {
  try {
    return !!lstatSync(path);
  } catch {
    return false;
  }
}
