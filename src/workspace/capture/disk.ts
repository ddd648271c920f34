import { accessSync, constants, lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { askCheckout, fieldsOf } from '../../checkout.js';
import { UserError } from '../../errors.js';
import { isInstructionPath } from '../../instructions/names.js';
import { walk } from '../files/walk.js';
import { realPathOf } from '../paths.js';
import type { Entry } from './entry.js';

const LARGEST_FILE = 2 ** 30;

/** Lists the files on disk that git does not ignore. Those of submodules and nested repos become plain files. */
export async function filesOfCheckout(root: string, warnings: string[], top = root): Promise<Entry[]> {
  const listed = fieldsOf(await askCheckout(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  const realFolders = new Map<string, boolean>();
  const entries: Entry[] = [];
  for (const name of new Set(listed)) {
    const file = join(root, name);
    const path = relative(top, file);
    const folder = dirname(file);
    // The index may still list files under a folder that has since become a link.
    if (!realFolders.has(folder)) realFolders.set(folder, isRealFolder(folder));
    const stats = realFolders.get(folder) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
    if (stats === undefined) {
      if (name.includes('\uFFFD')) warnings.push(`${path} is left out of trials: its name is not UTF-8.`);
    } else if (stats.isDirectory()) {
      const dotGit = lstatSync(join(file, '.git'), { throwIfNoEntry: false });
      const isLinkedWorktree = name.endsWith('/') && dotGit?.isFile();
      if (!dotGit || isLinkedWorktree) continue;
      for (const entry of await filesOfCheckout(join(root, name.replace(/\/$/, '')), warnings, top))
        entries.push(entry);
    } else if (!isInstructionPath(name)) {
      entries.push(...entryAt(top, path, stats));
    }
  }
  return entries;
}

export function filesOfFolder(folder: string): Entry[] {
  const root = realpathSync(folder);
  return [...walk(root, (path) => !/(^|\/)\.git$/.test(path))].flatMap(({ path }) => entryAt(root, path));
}

function isRealFolder(folder: string): boolean {
  const real = realPathOf(folder);
  const comparable = (path: string): string => (process.platform === 'darwin' ? path.normalize().toLowerCase() : path);
  return real !== undefined && comparable(real) === comparable(folder) && lstatSync(folder).isDirectory();
}

function entryAt(root: string, path: string, stats = lstatSync(join(root, path))): Entry[] {
  const file = join(root, path);
  if (stats.isSymbolicLink()) {
    const real = realPathOf(file);
    return [{ kind: 'link', path, target: readlinkSync(file), destination: real && relative(root, real) }];
  }
  if (!stats.isFile()) return [];
  const read = (): Buffer => {
    const refuse = (problem: string): UserError =>
      new UserError(problem, 'If trials do not need it, have git ignore it.', { file: path });
    if (stats.size > LARGEST_FILE) throw refuse('This file is over 1 GiB, too large to copy into trials.');
    try {
      accessSync(file, constants.R_OK);
    } catch {
      throw refuse('This file cannot be read.');
    }
    return readFileSync(file);
  };
  return [{ kind: 'file', path, executable: (stats.mode & 0o100) !== 0, read }];
}
