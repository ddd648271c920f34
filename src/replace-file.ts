import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { UserError } from './errors.js';

/** Leaves no half-written file, and never writes through a link that came with someone else's run. */
export function replaceFile(file: string, text: string | Buffer): void {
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

/** Makes a folder to write into. A link in its place could lead anywhere, so it is refused. */
export function makeRealFolder(folder: string): void {
  if (isLink(folder))
    throw new UserError('This is a link, so nothing is written there.', 'Delete it.', { file: folder });
  mkdirSync(folder, { recursive: true });
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
