import { lstatSync } from 'node:fs';
import { walk } from '../workspace/files/walk.js';

/**
 * When anything in this folder last changed, in milliseconds. Unlike a file's date, its ctime cannot be set back, and
 * that of a folder also shows what was removed from it.
 */
export function lastChangeIn(folder: string): number {
  // A file that is gone since it was listed has changed just now.
  const changeOf = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Date.now();
  // The folder may be a link, and with a slash it is what the link leads to.
  let last = Math.max(changeOf(folder), changeOf(`${folder}/`));
  for (const { path } of walk(folder)) last = Math.max(last, changeOf(`${folder}/${path}`));
  return last;
}
