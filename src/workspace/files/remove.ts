import { chmodSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { entriesOf } from '../../folder-entries.js';
import { outputOf } from '../../program.js';
import { walk } from './walk.js';

/** For a folder with more entries than this, starting `rm` is faster than removing them in Node. */
const FEW = 200;

/** Removes whatever is at this path, even locked folders, odd names and very deep nesting. It follows no link. */
export async function removeTree(path: string): Promise<void> {
  try {
    if (holdsFew(path)) return await rm(path, { recursive: true, force: true });
  } catch {
    // `rm` can remove much that Node cannot.
  }
  await removeLargeTree(path);
}

/** Files, and then the top folders, are removed in parallel, because removing one is mostly waiting for the disk. */
export async function removeLargeTree(path: string): Promise<void> {
  const script = `find "$1" ! -type d -print0 2>/dev/null | xargs -0 -P 8 -n 500 rm -f 2>/dev/null
    find "$1" -mindepth 1 -maxdepth 1 -print0 2>/dev/null | xargs -0 -P 8 -n 1 rm -rf 2>/dev/null
    rm -rf -- "$1" 2>/dev/null || { [ -L "$1" ] || chmod -R u+rwx "$1"; rm -rf -- "$1"; }`;
  await outputOf('/bin/sh', ['-c', script, 'sh', path], { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
}

export async function emptyFolder(path: string): Promise<void> {
  ensureFolder(path);
  if (entriesOf(path).length === 0) return;
  await removeTree(path);
  mkdirSync(path);
}

/**
 * Makes sure that the path is a folder which can be entered. A trial may have locked it, removed it or put a link
 * there.
 */
export function ensureFolder(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    rmSync(path, { force: true });
    mkdirSync(path, { recursive: true });
  } else if ((stats.mode & 0o700) !== 0o700) {
    chmodSync(path, stats.mode | 0o700);
  }
}

function holdsFew(path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return true;
  const entries = walk(path);
  for (let count = 0; count < FEW; count++) if (entries.next().done) return true;
  return false;
}
