import type { Tree } from '../../instructions/tree.js';
import { foldersAbove } from '../../workspace/paths.js';

/** An ignored path, or one in a nested repo, is at no revision. So its absence from `past` is not an edit. */
export function hasNoHistory(path: string, past: Tree, disk: Tree & { ignored: ReadonlySet<string> }): boolean {
  const isOutsideGit = (folder: string): boolean =>
    disk.ignored.has(`${folder}/`) || disk.kindOf(`${folder}/.git`) !== undefined;
  return !past.kindOf(path) && (disk.ignored.has(path) || foldersAbove(path).some(isOutsideGit));
}
