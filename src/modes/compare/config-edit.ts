import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { fileFromBytes } from '../../instructions/file.js';
import { follow } from '../../instructions/links.js';
import { treeAt, treeOnDisk, type Tree } from '../../instructions/tree.js';
import type { InstructionFile } from '../../instructions/types.js';
import { agentConfigPaths } from '../../pipeline/agent-config.js';
import { hasNoHistory } from './no-history.js';

/** An edit to skills, hooks, subagents or settings. */
export interface ConfigEdit {
  /** These paths differ between the two sides. */
  edited: string[];
  /** Each side has its own version of those paths, and the links that lead to them. */
  before: InstructionFile[];
  after: InstructionFile[];
}

const READS_AT_ONCE = 8;

export async function configEditSince(root: string, ref: string): Promise<ConfigEdit> {
  const [past, disk] = await Promise.all([treeAt(root, ref), treeOnDisk(root)]);
  const named = new Set([...(await agentConfigPaths(past)), ...(await agentConfigPaths(disk))]);
  const paths = [...named].filter((path) => !hasNoHistory(path, past, disk)).sort();
  const [olds, news] = await Promise.all([filesIn(past, paths), filesIn(disk, paths)]);
  const edited = paths.filter((path) => !isDeepStrictEqual(olds.get(path), news.get(path)));
  return { edited, before: await sideOf(past, olds, edited), after: await sideOf(disk, news, edited) };
}

async function filesIn(tree: Tree, paths: string[]): Promise<Map<string, InstructionFile>> {
  // The tree's own list decides, because a lookup on disk would also find a file behind a linked folder.
  const listed = new Set(tree.paths);
  const read = async (path: string): Promise<InstructionFile> => {
    const bytes = await tree.read(path);
    if (tree.kindOf(path) === 'link') return { path, text: '', link: bytes.toString() };
    return { ...fileFromBytes(path, bytes), ...(tree.isExecutable(path) && { executable: true }) };
  };
  const limit = pLimit(READS_AT_ONCE);
  const files = await Promise.all(paths.filter((path) => listed.has(path)).map((path) => limit(read, path)));
  return new Map(files.map((file) => [file.path, file]));
}

/** A snapshot drops a link whose target it lacks, so each side brings those links too. None may leave the repo. */
async function sideOf(tree: Tree, files: Map<string, InstructionFile>, edited: string[]): Promise<InstructionFile[]> {
  const side: InstructionFile[] = [];
  for (const file of files.values()) {
    const at = await follow(tree, file.path);
    if (at.where === 'inside' && [at.path, ...at.links].some((step) => edited.includes(step))) {
      side.push(
        file.link?.startsWith('/')
          ? { ...file, link: posix.relative(`/${posix.dirname(file.path)}`, `/${at.path}`) }
          : file,
      );
    }
  }
  return side;
}
