import { constants, copyFileSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { outputOf } from '../../program.js';

/** Keeps the time of last change, by which git and build tools tell what is fresh. */
export function copyFile(source: string, target: string, mtimeMs = statSync(source).mtimeMs): void {
  copyFileSync(source, target, constants.COPYFILE_FICLONE);
  utimesSync(target, mtimeMs / 1000, mtimeMs / 1000);
}

/** Copies a folder's contents into another, as clones where the file system has them. */
export async function copyTree(source: string, target: string): Promise<void> {
  mkdirSync(target, { recursive: true });
  const copy = (...flags: string[]): Promise<Buffer> => outputOf('cp', ['-RP', ...flags, `${source}/.`, target]);
  const cloning = process.platform === 'darwin' ? ['-pc'] : ['--preserve=mode,timestamps', '--reflink=auto'];
  await copy(...cloning).catch(() => copy('-pf'));
}
