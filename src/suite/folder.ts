import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { messageOf, UserError } from '../errors.js';

export const SUITE_FOLDER = '.agents-bench';
export const CONFIG_FILE = `${SUITE_FOLDER}/config.yaml`;

/**
 * Finds the nearest folder from `cwd` up to the repo's root that holds a suite, or else the root. The path starts at
 * the root, so it is "." except in a package of a monorepo.
 */
export function findSuiteHome(root: string, cwd: string): string {
  let home = relative(realpathSync(root), realpathSync(cwd)) || '.';
  const holdsSuite = (): boolean =>
    !!statSync(join(root, home, SUITE_FOLDER), { throwIfNoEntry: false })?.isDirectory();
  if (home.split('/')[0] === '..') return '.';
  while (home !== '.' && !holdsSuite()) home = dirname(home);
  return home;
}

/** Lists the YAML files of a folder, if it exists, as paths from the root. The order is the same on every machine. */
export async function listYamlFiles(root: string, folder: string, { recursive = false } = {}): Promise<string[]> {
  const names = await readdir(join(root, folder), { recursive }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw new UserError(`Cannot list this folder: ${messageOf(error)}`, 'Make it a readable folder.', { file: folder });
  });
  // Names with a leading dot are editors' locks and macOS's resource forks.
  return names
    .filter((name) => /\.ya?ml$/i.test(name) && !/(?:^|\/)\./.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

/**
 * Lists the files in a suite's `cases` or `checks` folder. A file that was put beside that folder is refused, not
 * ignored.
 */
export async function listSuiteFiles(root: string, home: string, kind: 'case' | 'check'): Promise<string[]> {
  const folder = join(home, SUITE_FOLDER, `${kind}s`);
  const besideFolder = await listYamlFiles(root, join(home, SUITE_FOLDER));
  const stray = besideFolder.find((file) => new RegExp(`/${kind}s?\\.ya?ml$`, 'i').test(file));
  if (stray) {
    const problem = `${kind === 'case' ? 'Cases' : 'Checks'} are not read from here.`;
    throw new UserError(problem, `Move this file into ${folder}/.`, { file: stray });
  }
  return listYamlFiles(root, folder, { recursive: true });
}
