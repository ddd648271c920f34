import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type FileStates, statTree } from '../files/walk.js';
import { foldersAbove, isWithin, realPathOf } from '../paths.js';
import type { Inspector, Scope, StartPoint } from './inspector.js';

const LONGEST_LINK_FILE = 8192;

/** A checkout is the trial's main working tree, or one that `git worktree add` made. */
export interface Checkout {
  /** The agent saw the checkout at this path. */
  path: string;
  /** The harness finds the touched files in this folder. */
  written: string;
  /** The paths start at this checkout's root. For the main checkout they include those in `.git`. */
  touched: FileStates;
  /** These other worktrees lie inside this one. The paths start at its root. */
  inner: string[];
  /** This is the path of the agent's own git index, within the trial's `.git`. */
  theirIndex: string;
  scope: Scope;
}

export function checkoutsOf(inspector: Inspector, start: StartPoint): { main: Checkout; worktrees: Checkout[] } {
  const { root, written } = inspector.view;
  const touched = new Map(inspector.touched());
  // The store knows nothing of the files that a `setup` made, so it cannot report their removal.
  for (const path of start.touched.keys()) if (!touched.has(path)) touched.set(path, null);
  inspector.metadata.repair(written, touched, start.fixedAt);
  const main: Checkout = { path: root, written, touched, inner: [], theirIndex: 'index', scope: {} };
  const worktrees = [...touched.keys()]
    .filter((path) => /^\.git\/worktrees\/[^/]+\/gitdir$/.test(path) && touched.get(path)?.kind === 'file')
    .flatMap((path, number) => worktreeOf(inspector, dirname(path), `worktree-${number}`) ?? []);
  return { main: withoutInner(main, worktrees), worktrees: worktrees.map((one) => withoutInner(one, worktrees)) };
}

export function isInGitFolder(path: string): boolean {
  return isWithin(path, '.git');
}

/**
 * The agent's `.git` could name any folder, so a worktree counts only if it lies in the trial and points back to the
 * repo.
 */
function worktreeOf(inspector: Inspector, entry: string, index: string): Checkout | undefined {
  const { view, container, metadata } = inspector;
  const dotGit = linkIn(join(view.written, entry, 'gitdir'));
  if (dotGit === undefined) return undefined;
  const path = dirname(resolve(view.root, entry, dotGit));
  const written = isWithin(path, view.root) ? join(view.written, relative(view.root, path)) : container.outsideOf(path);
  if (written === undefined || realPathOf(written) !== written) return undefined;
  const back = linkIn(join(written, '.git'));
  if (back === undefined || resolve(path, back) !== join(view.root, entry)) return undefined;

  const touched = metadata.withTrueTimes(written, statTree(written));
  metadata.repair(written, touched, 0);
  const scope = { index, folder: written, withTheirObjects: true };
  return { path, written, touched, inner: [], theirIndex: `worktrees/${basename(entry)}/index`, scope };
}

/** Reads the path from one of the two small files by which a worktree and its repo point to each other. */
function linkIn(file: string): string | undefined {
  const stats = realPathOf(file) === file ? lstatSync(file) : undefined;
  if (!stats?.isFile() || stats.size > LONGEST_LINK_FILE) return undefined;
  return readFileSync(file, 'utf8').replace(/^gitdir: |\n$/g, '');
}

function withoutInner(checkout: Checkout, worktrees: Checkout[]): Checkout {
  const inner = worktrees
    .filter(({ path }) => path !== checkout.path && isWithin(path, checkout.path))
    .map(({ path }) => relative(checkout.path, path));
  if (inner.length === 0) return checkout;
  const isOwn = (path: string): boolean => !foldersAbove(path).some((folder) => inner.includes(folder));
  return { ...checkout, inner, touched: new Map([...checkout.touched].filter(([path]) => isOwn(path))) };
}
