import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { UserError } from './errors.js';

/** Leaves no half-written file, and never writes through a link that came with someone else's run. */
export function replaceFile(file: string, text: string): void {
  const pending = `${file}.${process.pid}.part`;
  try {
    writeFileSync(pending, text, { flag: 'wx' });
    renameSync(pending, file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOTDIR') rmSync(pending, { force: true });
    const next = 'Check that its folder exists, is writable and has room.';
    throw new UserError(`This file cannot be written (${code}).`, next, { file });
  }
}
