import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../evidence/changes.js';
import { stateOf } from '../files/walk.js';
import { foldersAbove, realPathOf } from '../paths.js';
import type { Checkout } from './checkouts.js';

export type ChangeTime = Pick<FileChange, 'changedAt' | 'changedBy'>;

/** Tells when a path of a checkout last changed. It uses the ctime, which no process can set back. */
export function timeOf(checkout: Checkout, path: string): ChangeTime {
  const state = checkout.touched.get(path);
  return state?.kind === 'file' || state?.kind === 'link'
    ? { changedAt: state.ctimeMs }
    : timeOfRemoval(checkout, path);
}

/**
 * Finds the folders above a file that may have been renamed after it was written, because a rename changes only the
 * folder's own ctime. A folder is suspect if its last change was not to its entries, or if the file is older than the
 * trial.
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

/**
 * A removal changes the ctime of the folder that held the file. So does any later entry, so that time is only an upper
 * bound.
 */
function timeOfRemoval({ written }: Checkout, path: string): ChangeTime {
  const present = ['.', ...foldersAbove(path), path]
    .map((part) => join(written, part))
    .filter((file, index, all) => index === 0 || (isRealFolder(all[index - 1]!) && exists(file)));
  // An overlay leaves a device file in place of a removed one, and its time changes with every mount.
  return { changedBy: present.map(stateOf).findLast(({ kind }) => kind !== 'other')!.ctimeMs };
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
