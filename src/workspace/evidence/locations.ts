import type { FileChange } from '../../evidence/changes.js';
import type { Checkout } from './checkouts.js';
import { type History, independentTips, type Tip } from './history.js';
import { type ChangeTime, timeOf } from './times.js';
import { readTreeDiff, type ChangeSet, changeSetOfCommit, changeSetOfIndex, changeSetOfStash } from './trees.js';
import { type ReadContext, readWorkingTree, type TreeChanges } from './working-tree.js';

/** A location is anywhere outside the main working tree that holds some of the agent's work. */
export interface WorkLocation extends ChangeSet {
  /** `head` stands for changes that a checkout has committed, and has since undone without committing that. */
  kind: 'worktree' | 'branch' | 'stash' | 'head';
  /** This commit holds the work. For a worktree, it is the one that is checked out. */
  tip?: Tip;
  files: FileChange[];
  restored?: TreeChanges['restored'];
}

interface Repo extends ReadContext {
  main: Checkout;
  worktrees: Checkout[];
  history: History;
}

/** Reads every other location that the agent has changed. `inMain` are the changes of the main working tree. */
export async function readLocations(repo: Repo, inMain: FileChange[]): Promise<WorkLocation[]> {
  const { inspector, start, main, history } = repo;
  const locations: (WorkLocation | undefined)[] = [];
  const head = history.tips.find(({ id }) => id === history.head && history.parents.has(id));
  if (head)
    locations.push(await undoneIn(repo, main, head, inMain, await changeSetOfCommit(inspector, start, head.id)));

  const tips = new Set(independentTips(history).filter(({ id }) => id !== history.head));
  for (const worktree of repo.worktrees) {
    const tip = history.tips.find(({ id }) => id === history.worktreeHeads.get(worktree.path));
    const committed = tip && (await changeSetOfCommit(inspector, start, tip.id, history.head));
    const location = await readWorktree(repo, worktree, committed);
    locations.push({ ...location, tip });
    if (tip && tips.delete(tip)) locations.push(await undoneIn(repo, worktree, tip, location.files, committed));
  }
  for (const tip of tips) {
    const changeSet = await changeSetOfCommit(inspector, start, tip.id, history.head);
    locations.push(await readStored(repo, 'branch', tip, changeSet, () => timeOfCommit(main, tip.id)));
  }
  for (const tip of history.stashes.filter(({ id }) => !start.tips.includes(id))) {
    const changeSet = await changeSetOfStash(inspector, tip.id);
    locations.push(await readStored(repo, 'stash', tip, changeSet, () => timeOfCommit(main, tip.id)));
  }
  return locations.filter((location) => location !== undefined);
}

/**
 * Chooses the tree that new lines are counted from. If the base is one of the agent's commits, that is the starting
 * tree. So it is for the starting commit, which lacks the user's uncommitted work.
 */
function originOf({ start, history }: Repo, base: string): string {
  return history.parents.has(base) || base === start.commit || base === start.committedTree ? start.tree : base;
}

async function readWorktree(repo: Repo, worktree: Checkout, committed: ChangeSet | undefined): Promise<WorkLocation> {
  const { inspector, start } = repo;
  const { base, tree } = committed ?? { base: start.committedTree, tree: start.committedTree };
  const first = { source: 'own read-tree "$TREE" || exit', env: { TREE: tree } };
  const read = await readWorkingTree(repo, worktree, originOf(repo, base), first);
  const changeSet = await changeSetOfIndex(inspector, base, worktree.scope);
  const own = new Set(changeSet.changes.map(({ path }) => path));
  const isOfSetup = start.touched.has(`.git/${worktree.theirIndex}`);
  const files = read.files
    .filter((file) => own.has(file.path) && (!isOfSetup || latestOf([file]) > start.readyAt))
    .map((file) => ({ ...file, keptIn: worktree.path }));
  const restored = rewrittenAmong(read.restored, latestOf(files) || Infinity);
  return { kind: 'worktree', ...changeSet, files, restored };
}

/**
 * Git writes the files of a new worktree in the order of their paths, so a file whose time breaks that order was
 * written again.
 */
function rewrittenAmong(unchanged: TreeChanges['restored'], lastChange: number): TreeChanges['restored'] {
  let earliest = lastChange;
  return unchanged
    .toSorted((one, other) => byPath(other, one))
    .filter(({ changedAt }) => (earliest = Math.min(earliest, changedAt)) < changedAt);
}

/**
 * Reads the committed changes to files that are back in their starting state. For other files, the working tree is the
 * later version.
 */
function undoneIn(
  repo: Repo,
  checkout: Checkout,
  tip: Tip,
  changed: FileChange[],
  committed: ChangeSet | undefined,
): Promise<WorkLocation | undefined> {
  const superseded = new Set(changed.map(({ path }) => path));
  const undone = committed && { ...committed, changes: committed.changes.filter(({ path }) => !superseded.has(path)) };
  return readStored(repo, 'head', tip, undone, (path) => timeOf(checkout, path));
}

async function readStored(
  repo: Repo,
  kind: WorkLocation['kind'],
  tip: Tip,
  changeSet: ChangeSet | undefined,
  timeFor: (path: string) => ChangeTime,
): Promise<WorkLocation | undefined> {
  if (!changeSet?.changes.length) return undefined;
  const own = new Set(changeSet.changes.map(({ path }) => path));
  const whole = { ...changeSet, base: originOf(repo, changeSet.base) };
  const { patched, leftOut } = await readTreeDiff(repo.inspector, whole, (path) => own.has(path));
  const files = [...patched, ...leftOut]
    .filter(({ path }) => own.has(path))
    .map((file) => ({ ...file, ...timeFor(file.path), keptIn: tip.name }));
  return { kind, tip, ...changeSet, files };
}

/** The agent can give a commit any date, so the ctime of its object file is used. A packed commit has none. */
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
