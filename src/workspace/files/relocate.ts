import { lstatSync, readFileSync, readlinkSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { isWithin } from '../paths.js';
import { EDITABLE_POINTER } from './venv.js';

const LARGEST_SCRIPT = 2 ** 20;

/**
 * Makes a link, launcher or editable install name the copy instead of the original, for sandboxes that cannot mount one
 * at the other's path. Otherwise tests would run the original's code, and installs would change it.
 */
export function relocate(file: string, isLink: boolean, from: string, to: string): void {
  if (isLink) {
    const target = readlinkSync(file);
    if (!isWithin(target, from)) return;
    unlinkSync(file);
    symlinkSync(to + target.slice(from.length), file);
  } else if (/\/\.?bin\/[^/]+$/.test(file) || EDITABLE_POINTER.test(file)) {
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size > LARGEST_SCRIPT) return;
    const content = readFileSync(file);
    if (!content.includes(from) || content.includes(0)) return;
    const pieces = content.toString().split(from);
    const moved = pieces.reduce((text, piece) => text + (/^[\w.-]/.test(piece) ? from : to) + piece);
    unlinkSync(file);
    writeFileSync(file, moved, { mode: stats.mode });
  }
}
