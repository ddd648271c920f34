import { realpathSync } from 'node:fs';

/** Tells whether `path` is `folder` or lies in it. Both must be normalised, and both absolute or both relative. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** Lists the folders that a relative path lies in, outermost first. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Returns undefined if the path does not exist or cannot be accessed. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Throws unless the path names something in the tree, outside `.git`. */
export function assertTreePath(path: string): void {
  if (path.split('/').some((name) => ['', '.', '..', '.git'].includes(name.toLowerCase()))) {
    throw new Error(`${JSON.stringify(path)} is not a path in the tree.`);
  }
}
