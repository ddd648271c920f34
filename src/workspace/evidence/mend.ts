import { chmodSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Survey } from '../files/walk.js';

/**
 * Makes what a trial touched fit for git to read. Git skips a file whose size and second of last change are those in
 * its index, so each that could be mistaken gets a time after `fixedAt`.
 */
export function mend(written: string, touched: Survey, fixedAt: number): void {
  const later = Math.floor(fixedAt / 1000) + 1;
  for (const [path, state] of touched) {
    const file = join(written, path);
    if (state?.kind === 'folder' && (state.mode & 0o200) === 0) chmodSync(file, state.mode | 0o700);
    if (state?.kind !== 'file') continue;
    if ((state.mode & 0o400) === 0) chmodSync(file, state.mode | 0o600);
    if (state.mtimeMs < later * 1000 && !path.startsWith('.git/')) utimesSync(file, later, later);
  }
}

/** What git would hang on or refuse to store, and so can be no one's work. */
export function unstorable(touched: Survey): string[] {
  return [...touched].flatMap(([path, state]) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const isRefused = name !== '.git' && (state?.kind === 'link' ? /^\.git(modules)?$/i : /^\.git$/i).test(name);
    return state?.kind === 'pipe' || isRefused ? path : [];
  });
}
