import { lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { entriesOf } from '../../folder-entries.js';
import { escapeRegExp } from '../../text/escape.js';
import { isLeak, otherCheckouts } from '../concealed.js';
import { walk } from '../files/walk.js';
import type { GitHooks, HookFile } from '../manifest.js';
import { isWithin, realPathOf } from '../paths.js';

const LARGEST_HOOK = 2 ** 20;
const OWN_FOLDER = '.git/hooks';

/** These are the hooks that git runs in a working repo. */
const HOOK_NAME = new RegExp(
  '^(pre-(applypatch|commit|merge-commit|rebase|push|auto-gc)|(applypatch|prepare-commit|commit)-msg|' +
    'post-(applypatch|commit|checkout|merge|rewrite|index-change)|reference-transaction)$',
);

/** Reads the hooks that git would run in the checkout, with the helpers that lie beside them. */
export async function hooksOfCheckout(root: string, warnings: string[]): Promise<GitHooks> {
  const named = String(await askCheckout(root, ['rev-parse', '--git-path', 'hooks'])).replace(/\n$/, '');
  const source = realPathOf(resolve(root, named)) ?? resolve(root, named);
  const origins = [root, ...(await otherCheckouts(root))].sort((one, other) => other.length - one.length);
  const checkout = new RegExp(`(?:${origins.map((path) => escapeRegExp(asBytes(path))).join('|')})(?![\\w.-])`);
  const inTree = (file: string): string | undefined =>
    isWithin(file, root) && !isWithin(file, join(root, '.git')) ? relative(root, file) || '.' : undefined;

  const read = (file: string, path: string): HookFile[] => {
    const stats = statSync(realPathOf(file) ?? '', { throwIfNoEntry: false });
    if (!stats?.isFile() || isLeak(path) || path.endsWith('.sample')) return [];
    if (stats.size > LARGEST_HOOK) {
      warnings.push(`The git hook ${file} is left out of trials: it is larger than 1 MiB.`);
      return [];
    }
    const isExecutable = (stats.mode & 0o100) !== 0;
    const target = lstatSync(file).isSymbolicLink() ? inTree(realPathOf(file)!) : undefined;
    if (target) return [...read(join(root, target), target), { path, parts: [], isExecutable, target }];
    const bytes = readFileSync(file, 'latin1');
    return [{ path, parts: bytes.includes('\0') ? [bytes] : bytes.split(checkout), isExecutable }];
  };

  const folder = inTree(source);
  const files = folder
    ? hookFilesInTree(source).flatMap((file) => read(file, relative(root, file)))
    : filesUnder(source).flatMap((file) => read(file, join(OWN_FOLDER, relative(source, file))));
  if (!files.some(({ path, isExecutable }) => isExecutable && HOOK_NAME.test(basename(path)))) {
    warnings.push(
      'A case has "git_hooks", but this checkout has no git hook installed, so none runs in its trials. ' +
        'Install them first, as "npx husky" or "pre-commit install" does.',
    );
  }
  return { folder: folder ?? OWN_FOLDER, files: files.sort((one, other) => (one.path < other.path ? -1 : 1)) };
}

/**
 * A folder of the tree may hold other work, which a base must not get. Husky has the user's hooks in `.husky`, and its
 * own ignored files in `.husky/_`. Its versions differ in which of the two git is pointed to.
 */
function hookFilesInTree(source: string): string[] {
  const folder = basename(source) === '_' ? dirname(source) : source;
  const hooks = entriesOf(folder).filter(({ name }) => HOOK_NAME.test(name));
  return [...hooks.map(({ name }) => join(folder, name)), ...filesUnder(join(folder, '_'))];
}

function filesUnder(folder: string): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? [...walk(folder)].map(({ path }) => join(folder, path)) : [];
}

function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}
