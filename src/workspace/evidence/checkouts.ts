import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Survey, survey } from '../files/walk.js';
import { foldersAbove, isWithin, realPathOf } from '../paths.js';
import type { Inspector, Scope, Start } from './inspector.js';

const LONGEST_LINK_FILE = 8192;

/** A working tree of the trial: the main one, or one that `git worktree add` made. */
export interface Checkout {
  /** As the agent saw it. */
  path: string;
  /** The harness's path to the folder in which its touched files lie. */
  written: string;
  /** From its own root, with the main one's `.git`. */
  touched: Survey;
  /** The other worktrees that lie inside it, from its root. */
  inner: string[];
  /** The agent's own index of it, from the trial's `.git`. */
  theirIndex: string;
  scope: Scope;
}

export function checkoutsOf(inspector: Inspector, start: Start): { main: Checkout; worktrees: Checkout[] } {
  const { root, written } = inspector.view;
  const touched = inspector.touched();
  // The copy's own record of what it held does not reach to the files of a `setup`.
  for (const path of start.touched.keys()) if (!touched.has(path)) touched.set(path, null);
  inspector.mender.mend(written, touched, start.fixedAt);
  const main: Checkout = { path: root, written, touched, inner: [], theirIndex: 'index', scope: {} };
  const worktrees = [...touched.keys()]
    .filter((path) => /^\.git\/worktrees\/[^/]+\/gitdir$/.test(path) && touched.get(path)?.kind === 'file')
    .flatMap((path, number) => worktreeOf(inspector, dirname(path), `worktree-${number}`) ?? []);
  for (const checkout of [main, ...worktrees]) leaveOutInner(checkout, worktrees);
  return { main, worktrees };
}

export function isInGitFolder(path: string): boolean {
  return isWithin(path, '.git');
}

/** The agent's `.git` could name any folder, so a worktree counts only if it is the trial's own and points back. */
function worktreeOf(inspector: Inspector, entry: string, index: string): Checkout | undefined {
  const { view, slot, mender } = inspector;
  const dotGit = linkIn(join(view.written, entry, 'gitdir'));
  if (dotGit === undefined) return undefined;
  const path = dirname(resolve(view.root, entry, dotGit));
  const written = isWithin(path, view.root) ? join(view.written, relative(view.root, path)) : slot.outsideOf(path);
  if (written === undefined || realPathOf(written) !== written) return undefined;
  const back = linkIn(join(written, '.git'));
  if (back === undefined || resolve(path, back) !== join(view.root, entry)) return undefined;

  const touched = mender.withTrueTimes(written, survey(written));
  mender.mend(written, touched, 0);
  const scope = { index, folder: written, withTheirObjects: true };
  return { path, written, touched, inner: [], theirIndex: `worktrees/${basename(entry)}/index`, scope };
}

/** The path in one of the two small files by which a worktree and its repo name each other. */
function linkIn(file: string): string | undefined {
  const stats = realPathOf(file) === file ? lstatSync(file) : undefined;
  if (!stats?.isFile() || stats.size > LONGEST_LINK_FILE) return undefined;
  return readFileSync(file, 'utf8').replace(/^gitdir: |\n$/g, '');
}

function leaveOutInner(checkout: Checkout, worktrees: Checkout[]): void {
  checkout.inner = worktrees
    .filter(({ path }) => path !== checkout.path && isWithin(path, checkout.path))
    .map(({ path }) => relative(checkout.path, path));
  for (const path of checkout.inner.length > 0 ? checkout.touched.keys() : []) {
    if (foldersAbove(path).some((folder) => checkout.inner.includes(folder))) checkout.touched.delete(path);
  }
}
