import type { Changes } from '../../evidence/changes.js';
import { checkoutsOf, isInGitFolder } from './checkouts.js';
import { type Combination, combine, otherVersions } from './combine.js';
import { commitsLeftBehind, LIST_HISTORY, readHistory } from './history.js';
import { byPath, readPlaces } from './places.js';
import { resetIndex } from './stage.js';
import { versionsOfIndex } from './trees.js';
import { type Reading, readWorkingTree } from './working-tree.js';

export interface Work {
  changes: Changes;
  /** Missing where the working tree holds all that the patch does. */
  combination?: Combination;
}

/** Git is started only for the parts of the workspace that were touched. */
export async function readWork(reading: Reading): Promise<Work> {
  const { inspector, start } = reading;
  const { main, worktrees } = checkoutsOf(inspector, start);
  const paths = [...main.touched.keys()];
  // `git status` alone rewrites the index.
  const isGitTouched = paths.some((path) => path.startsWith('.git/') && path !== '.git/index');
  if (!isGitTouched && paths.every(isInGitFolder)) {
    return { changes: { patch: '', files: [], commits: [], restored: [] } };
  }

  resetIndex(inspector, start);
  const left = commitsLeftBehind(main);
  const first = { source: isGitTouched ? LIST_HISTORY : '', env: { TIPS: start.tips.join(' '), LEFT: left.join(' ') } };
  const own = await readWorkingTree(reading, main, start.tree, first);
  const history = isGitTouched ? readHistory(inspector, left) : undefined;
  const visited = history ? await readPlaces({ ...reading, main, worktrees, history }, own.files) : [];
  const places = visited.filter(({ files }) => files.length > 0);
  const versions = places.length > 0 ? await versionsOfIndex(inspector, start.tree, main.scope) : undefined;
  const combination = versions && (await combine(inspector, versions, places, history?.head));

  const rewritten = [own, ...visited].flatMap((place) => place.restored ?? []);
  const restoredAt = new Map(
    rewritten.sort((one, other) => one.changedAt - other.changedAt).map(({ path, changedAt }) => [path, changedAt]),
  );
  const files = [...own.files, ...(versions ? otherVersions({ ...versions, ...own }, places) : [])].map((file) =>
    restoredAt.has(file.path) ? { ...file, restoredAt: restoredAt.get(file.path) } : file,
  );
  for (const { path } of files) restoredAt.delete(path);
  const isWhole = own.isWhole && (combination?.isWhole ?? places.length === 0);
  const changes: Changes = {
    patch: (combination ?? own).patch,
    files: files.sort(byPath),
    commits: history?.commits ?? [],
    restored: [...restoredAt].map(([path, changedAt]) => ({ path, changedAt })).sort(byPath),
    ...(!isWhole && { unpatched: true }),
    ...(worktrees.length > 0 && { worktrees: worktrees.map(({ path }) => path) }),
  };
  return { changes, combination };
}
