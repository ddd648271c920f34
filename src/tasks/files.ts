import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../errors.js';
import { walk } from '../workspace/files/walk.js';
import type { Layer } from './types.js';

const MOST_BYTES = 64 * 2 ** 20;

export interface FileOfTask {
  path: string;
  executable: boolean;
  content: Buffer;
}

/** Reads fixture/, hidden/ or solution/. This is done once, so that an edit during a run changes no grade. */
export function readTaskFiles(root: string, folder: string): FileOfTask[] {
  const files: FileOfTask[] = [];
  let bytes = 0;
  const isJunk = (path: string): boolean => /(?:^|\/)(?:\.git|\.DS_Store|\._[^/]*|__pycache__)$/.test(path);
  for (const { path, entry } of walk(resolve(root, folder), (path) => !isJunk(path))) {
    if (entry.isDirectory()) continue;
    const file = `${folder}/${path}`;
    const stats = statSync(resolve(root, file), { throwIfNoEntry: false });
    if (!stats?.isFile())
      throw new UserError('This is not a regular file.', 'Put a copy of it here instead.', { file });
    if ((bytes += stats.size) > MOST_BYTES) {
      throw new UserError('This folder holds over 64 MiB.', 'Keep only what differs from the repo.', { file: folder });
    }
    files.push({ path, executable: (stats.mode & 0o100) !== 0, content: readFileSync(resolve(root, file)) });
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function layerOf(files: FileOfTask[], removed: string[]): Layer {
  return new Map<string, Buffer | null>([
    ...removed.map((path) => [path, null] as const),
    ...files.map(({ path, content }) => [path, content] as const),
  ]);
}
