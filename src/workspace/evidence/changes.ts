import type { Changes } from '../../evidence/changes.js';
import { checkoutsOf, isInGitFolder } from './checkouts.js';
import { type Combination, combine, otherVersions } from './combine.js';
import { readDirty } from './dirty.js';
import { commitsLeftBehind, LIST_HISTORY, readHistory } from './history.js';
import { byPath, readLocations } from './locations.js';
import { resetIndex } from './stage.js';
import { changeSetOfIndex } from './trees.js';
import { type ReadContext, readWorkingTree } from './working-tree.js';

export interface Work {
  changes: Changes;
  /** This is set only if the patch includes work from outside the main working tree. */
  combination?: Combination;
}

/** Reads all that the agent has changed. Git is started only if something was touched. */
export async function readWork(context: ReadContext): Promise<Work> {
  const { inspector, start } = context;
  const { main, worktrees } = checkoutsOf(inspector, start);
  const paths = [...main.touched.keys()];
  // A change to the index proves nothing, because even `git status` rewrites it.
  const isGitTouched = paths.some((path) => path.startsWith('.git/') && path !== '.git/index');
  if (!isGitTouched && paths.every(isInGitFolder)) {
    return { changes: { patch: '', files: [], commits: [], restored: [] } };
  }

  resetIndex(inspector, start);
  const left = commitsLeftBehind(main);
  const first = { source: isGitTouched ? LIST_HISTORY : '', env: { TIPS: start.tips.join(' '), LEFT: left.join(' ') } };
  const own = await readWorkingTree(context, main, start.tree, first);
  const history = isGitTouched ? readHistory(inspector, left) : undefined;
  const dirty = start.dirtyPaths && (await readDirty(inspector, start, history));
  const visited = history ? await readLocations({ ...context, main, worktrees, history }, own.files) : [];
  const locations = visited.filter(({ files }) => files.length > 0);
  const changeSet = locations.length > 0 ? await changeSetOfIndex(inspector, start.tree, main.scope) : undefined;
  const combination = changeSet && (await combine(inspector, changeSet, locations, history?.head));

  const rewritten = [own, ...visited].flatMap((location) => location.restored ?? []);
  const restoredAt = new Map(
    rewritten.sort((one, other) => one.changedAt - other.changedAt).map(({ path, changedAt }) => [path, changedAt]),
  );
  const files = [...own.files, ...(changeSet ? otherVersions({ ...changeSet, ...own }, locations) : [])].map((file) =>
    restoredAt.has(file.path) ? { ...file, restoredAt: restoredAt.get(file.path) } : file,
  );
  for (const { path } of files) restoredAt.delete(path);
  const isWhole = own.isWhole && (combination?.isWhole ?? locations.length === 0);
  const changes: Changes = {
    patch: (combination ?? own).patch,
    files: files.sort(byPath),
    commits: history?.commits ?? [],
    restored: [...restoredAt].map(([path, changedAt]) => ({ path, changedAt })).sort(byPath),
    ...(dirty && { dirty }),
    ...(!isWhole && { unpatched: true }),
    ...(worktrees.length > 0 && { worktrees: worktrees.map(({ path }) => path) }),
  };
  return { changes, combination };
}
