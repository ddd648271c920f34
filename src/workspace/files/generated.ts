import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { askCheckout, fieldsOf } from '../../checkout.js';

/** Beside a file with the key's name, installing a repo's dependencies may write these files, which git often ignores. */
const GENERATED = new Map([
  // The package imports its version from here, as setuptools-scm and hatch-vcs arrange.
  ['__init__.py', ['_version.py', '__version__.py', 'version.py']],
  // It names the versions that are in the cache.
  ['Cargo.toml', ['Cargo.lock']],
]);

/** Finds the ignored files of the checkout without which the snapshot would not build. */
export async function findGeneratedFiles(root: string, tree: string[]): Promise<string[]> {
  const files = new Set(tree);
  const candidates = tree
    .flatMap((path) => (GENERATED.get(basename(path)) ?? []).map((name) => join(dirname(path), name)))
    .filter((path) => !files.has(path) && lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile());
  if (candidates.length === 0) return [];
  const list = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--'];
  return askCheckout(root, [...list, ...candidates]).then(fieldsOf, () => []);
}
