import { constants, copyFileSync, linkSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { isDiskFull } from '../../errors.js';
import { outputOf } from '../../program.js';

/** Keeps the file's mtime, by which git and build tools tell what has changed. */
export function copyFile(source: string, target: string, mtimeMs = statSync(source).mtimeMs): void {
  copyFileSync(source, target, constants.COPYFILE_FICLONE);
  utimesSync(target, mtimeMs / 1000, mtimeMs / 1000);
}

export function linkOrCopy(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    copyFile(source, target);
  }
}

/** Copies a folder's contents into another, as clones where the file system has them. */
export async function copyTree(source: string, target: string): Promise<void> {
  mkdirSync(target, { recursive: true });
  // On a Mac, PATH may lead to GNU's cp, which has no -c.
  const [cp, ...cloning] =
    process.platform === 'darwin' ? ['/bin/cp', '-pc'] : ['cp', '--preserve=mode,timestamps', '--reflink=auto'];
  const copy = (...flags: string[]): Promise<Buffer> => outputOf(cp, ['-RP', ...flags, `${source}/.`, target]);
  try {
    await copy(...cloning);
  } catch (error) {
    if (isDiskFull(error)) throw error;
    // A Mac's cp cannot clone on every volume, and BusyBox's lacks these flags.
    await copy('-pf');
  }
}
