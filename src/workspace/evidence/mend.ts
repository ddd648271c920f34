import { chmodSync, lstatSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Survey } from '../files/walk.js';

/** Makes what a trial touched fit for git to read, and remembers the times of change that this overwrites. */
export class Mender {
  readonly #ctimes = new Map<string, { before: number; after: number }>();

  /** Git skips a file whose size and second of last change are those in its index, so each gets a time after `fixedAt`. */
  mend(folder: string, touched: Survey, fixedAt: number): void {
    const later = Math.floor(fixedAt / 1000) + 1;
    for (const [path, state] of touched) {
      const file = join(folder, path);
      if (state?.kind === 'folder' && (state.mode & 0o200) === 0) chmodSync(file, state.mode | 0o700);
      if (state?.kind !== 'file') continue;
      const isLocked = (state.mode & 0o400) === 0;
      const looksOld = state.mtimeMs < later * 1000 && !path.startsWith('.git/');
      if (isLocked) chmodSync(file, state.mode | 0o600);
      if (looksOld) utimesSync(file, later, later);
      if (isLocked || looksOld) this.#ctimes.set(file, { before: state.ctimeMs, after: lstatSync(file).ctimeMs });
    }
  }

  /** Gives each file that only `mend` has changed since an earlier survey the ctime that it had then. */
  withTrueTimes(folder: string, found: Survey): Survey {
    for (const [path, state] of this.#ctimes.size > 0 ? found : []) {
      const ctime = this.#ctimes.get(join(folder, path));
      if (state && state.ctimeMs === ctime?.after) state.ctimeMs = ctime.before;
    }
    return found;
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
