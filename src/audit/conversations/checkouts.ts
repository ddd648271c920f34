import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { Action } from '../../evidence/actions.js';
import { foldersAbove, isWithin } from '../../workspace/paths.js';
import type { RepoLayout } from '../repo-layout.js';

/**
 * The roots of the repo's checkouts as a conversation saw them. It may have run on another machine, or in a worktree
 * that is gone. A root then shows in the paths that the agent used: it is what stands before a path that git tracks.
 */
export function checkoutsSeenIn(
  actions: readonly Action[],
  cwd: string,
  layout: RepoLayout,
): { root: string; worktrees: string[] } {
  const votes = new Map<string, number>();
  for (const path of new Set(actions.flatMap((action) => ('path' in action ? posix.resolve(cwd, action.path) : [])))) {
    const root = foldersAbove(path).find((folder) => folder && layout.isTracked(path.slice(folder.length + 1)));
    // Every repo has a README.md, so a file at the top counts for little.
    if (root) votes.set(root, (votes.get(root) ?? 0) + (path.includes('/', root.length + 1) ? 1 : 0.1));
  }
  const likeliest = [...votes].sort((a, b) => b[1] - a[1]).map(([root]) => root);
  const root = layout.checkoutOf(cwd) ?? likeliest.find((folder) => isWithin(cwd, folder)) ?? cwd;
  // Another repo may have files of the same names, but a worktree is nearly always named after its repo.
  const isFormerWorktree = (folder: string): boolean =>
    votes.get(folder)! >= 1 &&
    !existsSync(folder) &&
    folder.includes(posix.basename(root)) &&
    (!isWithin(folder, root) || /worktree/.test(folder));
  const worktrees = [...layout.facts.checkouts, ...likeliest.filter(isFormerWorktree)];
  return { root, worktrees: worktrees.filter((folder) => folder !== root) };
}
