import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../errors.js';

export const SUITE_FOLDER = '.agents-bench';
export const CONFIG_FILE = `${SUITE_FOLDER}/config.yaml`;

/** The YAML files of a folder, as paths from the root, in one order on every machine. Empty where there is no folder. */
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
