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

export interface Repo {
  main: Checkout;
  worktrees: Checkout[];
  history: History;
}

/** Every other place that holds work. `inMain` are the changes of the main working tree. */
export async function readPlaces(reading: Reading, repo: Repo, inMain: FileChange[]): Promise<Place[]> {
  const { inspector, start } = reading;
  const { main, history } = repo;
  const places: (Place | undefined)[] = [];
  const head = history.tips.find(({ id }) => id === history.head && history.parents.has(id));
  if (head) places.push(await undoneIn(reading, main, head, inMain, await versionsOfCommit(inspector, start, head.id)));

  const tips = new Set(independentTips(history).filter(({ id }) => id !== history.head));
  for (const worktree of repo.worktrees) {
    const tip = history.tips.find(({ id }) => id === history.worktreeHeads.get(worktree.path));
    const committed = tip && (await versionsOfCommit(inspector, start, tip.id, history.head));
    const place = await readWorktree(reading, worktree, committed);
    places.push({ ...place, tip });
    if (tip && tips.delete(tip)) places.push(await undoneIn(reading, worktree, tip, place.files, committed));
  }
  for (const tip of tips) {
    const versions = await versionsOfCommit(inspector, start, tip.id, history.head);
    places.push(await readStored(reading, 'branch', tip, versions, () => timeOfCommit(main, tip.id)));
  }
  for (const tip of history.stashes.filter(({ id }) => !start.tips.includes(id))) {
    const versions = await versionsOfStash(inspector, tip.id);
    places.push(await readStored(reading, 'stash', tip, versions, () => timeOfCommit(main, tip.id)));
  }
  return places.filter((place) => place !== undefined).filter(({ files }) => files.length > 0);
}

async function readWorktree(reading: Reading, worktree: Checkout, committed: Versions | undefined): Promise<Place> {
  const { inspector, start } = reading;
  const { base, tree } = committed ?? { base: start.tree, tree: start.tree };
  const read = await readWorkingTree(reading, worktree, base, {
    source: 'own read-tree "$TREE" || exit',
    env: { TREE: tree },
  });
  const isOfSetup = start.touched.has(`.git/${worktree.theirIndex}`);
  const files = read.files
    .filter((file) => !isOfSetup || latestOf([file]) > start.readyAt)
    .map((file) => ({ ...file, keptIn: worktree.path }));
  // Making a worktree writes every file, so only what was written after the work was put back.
  const lastChange = latestOf(files);
  const restored = read.restored.filter(({ changedAt }) => changedAt > lastChange);
  return { kind: 'worktree', ...(await versionsOfIndex(inspector, base, worktree.scope)), files, restored };
}

/** Where a checkout's file differs from its last commit, the file is the later version, unless it is as at the start. */
function undoneIn(
  reading: Reading,
  checkout: Checkout,
  tip: Tip,
  changed: FileChange[],
  committed: Versions | undefined,
): Promise<Place | undefined> {
  const superseded = new Set(changed.map(({ path }) => path));
  const undone = committed && { ...committed, changes: committed.changes.filter(({ path }) => !superseded.has(path)) };
  return readStored(reading, 'head', tip, undone, (path) => timeOf(checkout, path));
}

async function readStored(
  { inspector }: Reading,
  kind: Place['kind'],
  tip: Tip,
  versions: Versions | undefined,
  timeFor: (path: string) => ChangeTime,
): Promise<Place | undefined> {
  if (!versions?.changes.length) return undefined;
  const paths = new Set(versions.changes.map(({ path }) => path));
  const { patched, leftOut } = await readTreeDiff(inspector, versions, (path) => paths.has(path));
  const files = [...patched, ...leftOut]
    .filter(({ path }) => paths.has(path))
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
