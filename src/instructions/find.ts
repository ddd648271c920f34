import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { configuredPaths } from './configured.js';
import { bytesOf, fileFromBytes } from './file.js';
import { follow } from './links.js';
import { INSTRUCTION_NAMES, isForeignPath, isInAgentFolder, isInRuleFolder, isInstructionPath } from './names.js';
import { mixedTree, readFromDisk, treeAt, treeOnDisk, type Tree } from './tree.js';
import type { InstructionFile } from './types.js';

/** This quick test rules out most of a repo's files before the slower ones run. */
const MAY_MATTER = /(?:^|\/)\.|\.md$/;

export interface FoundInstructions {
  /** The files nearest to the root come first. */
  files: InstructionFile[];
  warnings: string[];
}

/** Finds the instruction files of all agents on disk. These are the files that the hidden arm leaves out. */
export async function findInstructions(root: string): Promise<FoundInstructions> {
  return collect(await treeOnDisk(root));
}

/** The instruction files at a revision. Those that git ignores have no history, so they are taken as they are now. */
export async function instructionsAt(root: string, ref: string): Promise<InstructionFile[]> {
  const [past, disk] = await Promise.all([treeAt(root, ref), treeOnDisk(root)]);
  const unversioned = disk.paths.filter((path) => disk.ignored.has(path) && !past.kindOf(path));
  const fromDisk = new Set(unversioned.flatMap((path) => [path, posix.dirname(path)]).filter((at) => !past.kindOf(at)));
  const tree = mixedTree(root, (path) => (fromDisk.has(path) ? disk : past));
  const { files } = await collect({ ...tree, paths: [...past.paths, ...unversioned] });
  return files;
}

async function collect(tree: Tree): Promise<FoundInstructions> {
  const files = new Map<string, InstructionFile>();
  const warnings: string[] = [];
  const queue = new Set([
    ...tree.paths.filter((path) => MAY_MATTER.test(path) && (isInstructionPath(path) || isAgentFolderLink(tree, path))),
    ...inOtherCase(tree, (warning) => warnings.push(warning)),
    ...(await configuredPaths(tree, (warning) => warnings.push(warning))),
  ]);
  const addLink = (path: string, target: string): unknown =>
    files.set(path, { path, text: '', link: posix.relative(`/${posix.dirname(path)}`, `/${target}`) });

  for (const path of queue) {
    const at = await follow(tree, path);
    const isFileOrRules = !isAgentFolderLink(tree, path) || isInRuleFolder(path);
    if (at.where === 'nowhere') {
      if (isFileOrRules) warnings.push(`${path} is a link that leads nowhere, so no agent can read it.`);
    } else if (at.where === 'outside' || isForeignPath(`${at.path}/`)) {
      // The target is out of a trial's reach, or would be visible in the hidden arm too. So its content is copied to
      // the link's path.
      const source = posix.resolve(tree.root, at.path);
      const below = at.kind === 'folder' ? readdirSync(source, { recursive: true, encoding: 'utf8' }) : [];
      for (const name of below) if (isInstructionPath(`${path}/${name}`)) queue.add(`${path}/${name}`);
      if (at.kind === 'file' && isFileOrRules) files.set(path, fileFromBytes(path, readFromDisk('', source)));
    } else if (at.kind === 'folder') {
      const below = tree.paths.filter(
        (inner) => inner.startsWith(`${at.path}/`) && isInstructionPath(path + inner.slice(at.path.length)),
      );
      for (const inner of below) queue.add(inner);
      if (below.length > 0 && isInRuleFolder(path)) addLink(path, at.path);
    } else if (isFileOrRules) {
      files.set(at.path, fileFromBytes(at.path, await tree.read(at.path)));
      for (const link of at.links) {
        const step = await follow(tree, link);
        if (step.where === 'inside' && step.kind === 'file') addLink(link, at.path);
      }
    }
  }

  const sorted = [...files.values()].sort((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1));
  for (const { path } of sorted.filter((file) => !isUtf8(bytesOf(file)))) {
    warnings.push(`${path} is not saved as UTF-8, so agents may get it garbled. Save it as UTF-8.`);
  }
  return { files: sorted, warnings };
}

/** Recognises links such as `.claude -> .agents` or `.cursor/rules -> ../docs/rules`. */
function isAgentFolderLink(tree: Tree, path: string): boolean {
  const mayHoldRules = isInRuleFolder(path) || isInAgentFolder(posix.basename(path));
  return mayHoldRules && !isInstructionPath(path) && tree.kindOf(path) === 'link';
}

/**
 * Agents load `agents.md` only if the file system ignores case. Subfolders are not searched, since there it is usually
 * a page of the docs.
 */
function inOtherCase(tree: Tree, warn: (warning: string) => void): string[] {
  const candidates = tree.paths.filter((path) => /^[^/]*$|^\./.test(path));
  return INSTRUCTION_NAMES.flatMap((name) => {
    const path = candidates.find((other) => other.length === name.length && other.toLowerCase() === name.toLowerCase());
    if (path === undefined || path === name) return [];
    if (tree.kindOf(name) === undefined) warn(`Agents do not read ${path} on this disk. Rename it to ${name}.`);
    return tree.kindOf(name) === undefined || tree.paths.includes(name) ? [] : [path];
  });
}

function depthOf({ path }: InstructionFile): number {
  return path.split('/').length;
}
