import { chmodSync, type Dirent, lstatSync, type Stats } from 'node:fs';
import { entriesOf } from '../../folder-entries.js';

/**
 * Yields everything under a folder by relative path, parents first. It follows no link, and skips what `wanted`
 * refuses.
 */
export function* walk(
  folder: string,
  wanted: (path: string) => boolean = () => true,
): Generator<{ path: string; entry: Dirent }> {
  const pending = [''];
  for (let prefix = pending.pop(); prefix !== undefined; prefix = pending.pop()) {
    for (const entry of entriesOf(`${folder}/${prefix}`)) {
      const path = prefix + entry.name;
      if (!wanted(path)) continue;
      yield { path, entry };
      if (entry.isDirectory()) pending.push(`${path}/`);
    }
  }
}

/** Only these fields of `Stats` are kept, because there are tens of thousands of files. */
export interface FileState {
  kind: 'file' | 'folder' | 'link' | 'pipe' | 'other';
  mode: number;
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

/** A path maps to null if Node cannot name it, because it is too long or not UTF-8. */
export type FileStates = Map<string, FileState | null>;

/** Reads the state of everything under a scratch folder. It unlocks any folder that a trial has locked. */
export function statTree(folder: string, wanted?: (path: string) => boolean): FileStates {
  const found: FileStates = new Map();
  for (const { path } of walk(folder, wanted)) {
    try {
      const state = stateOf(`${folder}/${path}`);
      found.set(path, state);
      if (state.kind === 'folder' && (state.mode & 0o500) !== 0o500) chmodSync(`${folder}/${path}`, state.mode | 0o700);
    } catch {
      found.set(path, null);
    }
  }
  return found;
}

export function stateOf(path: string): FileState {
  const stats = lstatSync(path);
  const { mode, size, mtimeMs, ctimeMs } = stats;
  return { kind: kindOf(stats), mode, size, mtimeMs, ctimeMs };
}

function kindOf(stats: Stats): FileState['kind'] {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'folder';
  if (stats.isSymbolicLink()) return 'link';
  return stats.isFIFO() || stats.isSocket() ? 'pipe' : 'other';
}
