import { chmodSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Survey } from '../files/walk.js';

/**
 * Makes what a trial touched fit for git to read. Git skips a file whose size and second of last change are those in
 * its index, so each that could be mistaken gets a time after `fixedAt`. A pipe would block it.
 */
export function mend(written: string, touched: Survey, fixedAt: number): void {
  const later = Math.floor(fixedAt / 1000) + 1;
  for (const [path, stats] of touched) {
    const file = join(written, path);
    if (stats?.isFIFO() || stats?.isSocket()) rmSync(file);
    if (!stats?.isFile()) continue;
    if ((stats.mode & 0o400) === 0) chmodSync(file, stats.mode | 0o600);
    if (stats.mtimeMs < later * 1000 && !path.startsWith('.git/')) utimesSync(file, later, later);
  }
}
