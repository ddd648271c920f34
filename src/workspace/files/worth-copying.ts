import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Share } from './types.js';
import { walk } from './walk.js';

/** For each running trial. A copy of this much takes seconds, and a paid call takes minutes. */
const MOST_ENTRIES = 20_000;
const MOST_BYTES = 200 * 2 ** 20;

/** The shared folders that fit into a copy beside the repo's own files. Undefined where even those do not. */
export function sharesWorthCopying(tree: string, shares: Share[]): Share[] | undefined {
  const room = { entries: MOST_ENTRIES, bytes: MOST_BYTES };
  const fits = (folder: string): boolean => {
    let { entries, bytes } = room;
    for (const { path } of walk(folder)) {
      bytes -= lstatSync(join(folder, path), { throwIfNoEntry: false })?.size ?? 0;
      if (--entries < 0 || bytes < 0) return false;
    }
    Object.assign(room, { entries, bytes });
    return true;
  };
  return fits(tree) ? shares.filter(({ source }) => fits(source)) : undefined;
}
