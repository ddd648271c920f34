import { chmodSync, lstatSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { FileStates } from '../files/walk.js';

/**
 * Repairs the permissions and dates of touched files so that git reads them, and remembers the ctimes that this
 * overwrites.
 */
export class MetadataRepairer {
  readonly #ctimes = new Map<string, { before: number; after: number }>();

  /** Git skips a file whose size and mtime, to the second, match its index. So each gets an mtime after `fixedAt`. */
  repair(folder: string, touched: FileStates, fixedAt: number): void {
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

  /** Puts back the earlier ctime of each file that only `repair` has changed since. */
  withTrueTimes(folder: string, found: FileStates): FileStates {
    if (this.#ctimes.size === 0) return found;
    return new Map(
      [...found].map(([path, state]) => {
        const ctime = this.#ctimes.get(join(folder, path));
        return [path, state && state.ctimeMs === ctime?.after ? { ...state, ctimeMs: ctime.before } : state];
      }),
    );
  }
}

/** Lists the paths that git would hang on or refuse to store, such as pipes. */
export function unstorable(touched: FileStates): string[] {
  return [...touched].flatMap(([path, state]) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const isRefused = name !== '.git' && (state?.kind === 'link' ? /^\.git(modules)?$/i : /^\.git$/i).test(name);
    return state?.kind === 'pipe' || isRefused ? path : [];
  });
}
