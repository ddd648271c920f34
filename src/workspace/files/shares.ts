import { statSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { askCheckout, fieldsOf } from '../../checkout.js';
import { entriesOf } from '../../folder-entries.js';
import { isOwnMaterial } from '../concealed.js';
import { foldersAbove, isWithin, realPathOf } from '../paths.js';
import type { Share } from './types.js';

/**
 * Finds the checkout's ignored folders that match `globs`. Each lies next to a file of the snapshot, or is named by its
 * whole path.
 */
export async function findShares(root: string, mountedAt: string, globs: string[], tree: string[]): Promise<Share[]> {
  if (globs.length === 0) return [];
  const folders = new Set(tree.flatMap(foldersAbove));
  const files = new Set(tree);
  const matcher = ignore().add(globs);
  const beside = ['', ...folders].flatMap((folder) =>
    entriesOf(join(root, folder))
      .filter((entry) => !entry.isFile())
      .map(({ name }) => join(folder, name)),
  );
  const named = globs.map((glob) => join('.', glob).replace(/\/$/, ''));
  const matching = [...new Set([...beside, ...named])].filter(
    (path) =>
      ignore.isPathValid(path) &&
      matcher.ignores(`${path}/`) &&
      !folders.has(path) &&
      ![...foldersAbove(path), path].some((part) => files.has(part) || /(^|\/)\.git$/.test(part)) &&
      !isOwnMaterial(path),
  );
  const candidates = matching
    .filter((path) => !foldersAbove(path).some((folder) => matching.includes(folder)))
    .flatMap((path) => {
      const source = realPathOf(join(root, path));
      return source !== undefined && statSync(source).isDirectory() && !isWithin(root, source) ? { path, source } : [];
    });
  if (candidates.length === 0) return [];

  // A folder that is newer than the snapshot and not ignored is source code, and may hold a task's fix.
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
  const notIgnored = await askCheckout(root, [...list, ...candidates.map(({ path }) => path)]).then(fieldsOf, () => []);
  return candidates
    .filter(({ path }) => !notIgnored.some((file) => file.startsWith(`${path}/`)))
    .map(({ path, source }) => ({ source, path: `repo/${path}`, target: join(mountedAt, path) }));
}
