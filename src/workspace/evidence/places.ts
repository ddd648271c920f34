import type { FileChange } from '../../evidence/changes.js';
import type { Checkout } from './checkouts.js';
import { type History, independentTips, type Tip } from './history.js';
import { type ChangeTime, timeOf } from './times.js';
import { readTreeDiff, type Versions, versionsOfCommit, versionsOfIndex, versionsOfStash } from './trees.js';
import { type Reading, readWorkingTree, type TreeChanges } from './working-tree.js';

/** Somewhere other than the main working tree that holds work. */
export interface Place extends Versions {
  /** `head` is what a checkout has committed, and has since undone in its files alone. */
  kind: 'worktree' | 'branch' | 'stash' | 'head';
  /** The commit that holds it, or that a worktree has checked out. */
  tip?: Tip;
  files: FileChange[];
  restored?: TreeChanges['restored'];
}

interface Repo extends Reading {
  main: Checkout;
  worktrees: Checkout[];
  history: History;
}

/** Every other place that the agent has changed. `inMain` are the changes of the main working tree. */
export async function readPlaces(repo: Repo, inMain: FileChange[]): Promise<Place[]> {
  const { inspector, start, main, history } = repo;
  const places: (Place | undefined)[] = [];
  const head = history.tips.find(({ id }) => id === history.head && history.parents.has(id));
  if (head) places.push(await undoneIn(repo, main, head, inMain, await versionsOfCommit(inspector, start, head.id)));

  const tips = new Set(independentTips(history).filter(({ id }) => id !== history.head));
  for (const worktree of repo.worktrees) {
    const tip = history.tips.find(({ id }) => id === history.worktreeHeads.get(worktree.path));
    const committed = tip && (await versionsOfCommit(inspector, start, tip.id, history.head));
    const place = await readWorktree(repo, worktree, committed);
    places.push({ ...place, tip });
    if (tip && tips.delete(tip)) places.push(await undoneIn(repo, worktree, tip, place.files, committed));
  }
  for (const tip of tips) {
    const versions = await versionsOfCommit(inspector, start, tip.id, history.head);
    places.push(await readStored(repo, 'branch', tip, versions, () => timeOfCommit(main, tip.id)));
  }
  for (const tip of history.stashes.filter(({ id }) => !start.tips.includes(id))) {
    const versions = await versionsOfStash(inspector, tip.id);
    places.push(await readStored(repo, 'stash', tip, versions, () => timeOfCommit(main, tip.id)));
  }
  return places.filter((place) => place !== undefined);
}

/** A place's own files are those that differ from its base. Their new lines are all that the start did not have. */
function originOf({ start, history }: Repo, base: string): string {
  return history.parents.has(base) ? start.tree : base;
}

async function readWorktree(repo: Repo, worktree: Checkout, committed: Versions | undefined): Promise<Place> {
  const { inspector, start } = repo;
  const { base, tree } = committed ?? { base: start.tree, tree: start.tree };
  const first = { source: 'own read-tree "$TREE" || exit', env: { TREE: tree } };
  const read = await readWorkingTree(repo, worktree, originOf(repo, base), first);
  const versions = await versionsOfIndex(inspector, base, worktree.scope);
  const own = new Set(versions.changes.map(({ path }) => path));
  const isOfSetup = start.touched.has(`.git/${worktree.theirIndex}`);
  const files = read.files
    .filter((file) => own.has(file.path) && (!isOfSetup || latestOf([file]) > start.readyAt))
    .map((file) => ({ ...file, keptIn: worktree.path }));
  const restored = rewrittenAmong(read.restored, latestOf(files) || Infinity);
  return { kind: 'worktree', ...versions, files, restored };
}

/** Git writes every file of a new worktree, in the order of their paths. One that is out of that order was written again. */
function rewrittenAmong(unchanged: TreeChanges['restored'], lastChange: number): TreeChanges['restored'] {
  let earliest = lastChange;
  return unchanged
    .toSorted((one, other) => byPath(other, one))
    .filter(({ changedAt }) => (earliest = Math.min(earliest, changedAt)) < changedAt);
}

/** Where a checkout's file differs from its last commit, the file is the later version, unless it is as at the start. */
function undoneIn(
  repo: Repo,
  checkout: Checkout,
  tip: Tip,
  changed: FileChange[],
  committed: Versions | undefined,
): Promise<Place | undefined> {
  const superseded = new Set(changed.map(({ path }) => path));
  const undone = committed && { ...committed, changes: committed.changes.filter(({ path }) => !superseded.has(path)) };
  return readStored(repo, 'head', tip, undone, (path) => timeOf(checkout, path));
}

async function readStored(
  repo: Repo,
  kind: Place['kind'],
  tip: Tip,
  versions: Versions | undefined,
  timeFor: (path: string) => ChangeTime,
): Promise<Place | undefined> {
  if (!versions?.changes.length) return undefined;
  const own = new Set(versions.changes.map(({ path }) => path));
  const whole = { ...versions, base: originOf(repo, versions.base) };
  const { patched, leftOut } = await readTreeDiff(repo.inspector, whole, (path) => own.has(path));
  const files = [...patched, ...leftOut]
    .filter(({ path }) => own.has(path))
    .map((file) => ({ ...file, ...timeFor(file.path), keptIn: tip.name }));
  return { kind, tip, ...versions, files };
}

/** A commit's own date is whatever its maker says, but its file in `.git` has a ctime until it is packed. */
function timeOfCommit({ touched }: Checkout, id: string): ChangeTime {
  const state = touched.get(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  return state ? { changedBy: state.ctimeMs } : {};
}

export function latestOf(files: FileChange[]): number {
  return files.reduce((latest, { changedAt, changedBy }) => Math.max(latest, changedAt ?? changedBy ?? 0), 0);
}

export function byPath(one: { path: string }, other: { path: string }): number {
  return Number(one.path > other.path) - Number(one.path < other.path);
}
