import { join } from 'node:path';
import { askCheckout, fieldsOf } from '../checkout.js';
import { INSTRUCTION_NAMES, isForeignPath, isInstructionPath } from '../instructions/names.js';
import { packageRoot } from '../package.js';
import { foldersAbove, realPathOf } from './paths.js';

export const TASK_ANSWERS: string = join(packageRoot, 'cases/tasks');

/** Tells whether a path belongs to the user's cases, tasks and reports. */
export function isOwnMaterial(path: string): boolean {
  return /(^|\/)\.agents-bench(\/|$)/.test(path);
}

/**
 * Tells whether a file in a shared folder, or one that `prepare` made, could reveal a rule or a task's answer. Package
 * managers may copy instruction files, or agents-bench itself, into such folders.
 */
export function isLeak(path: string): boolean {
  let tail = path;
  while (isForeignPath(tail)) tail = tail.slice(tail.indexOf('/') + 1);
  return isInstructionPath(tail) || isOwnMaterial(path) || path.endsWith('/agents-bench/cases/tasks');
}

/** Lists the repo's other checkouts, which hold the rules too. */
export async function otherCheckouts(root: string): Promise<string[]> {
  if (realPathOf(join(root, '.git')) === undefined) return [];
  const listing = await askCheckout(root, ['worktree', 'list', '--porcelain']).catch(() => '');
  return fieldsOf(listing.toString().replaceAll('\n', '\0'))
    .flatMap((line) => (line.startsWith('worktree ') ? (realPathOf(line.slice('worktree '.length)) ?? []) : []))
    .filter((folder) => folder !== root);
}

/** Lists the real paths that must stay hidden even if they lie inside a toolchain or an agent's install. */
export function concealedPaths(root: string, others: string[]): string[] {
  const above = foldersAbove(root).flatMap((folder) =>
    [...INSTRUCTION_NAMES, '.claude'].map((name) => `${folder}/${name}`),
  );
  const paths = [root, ...above, TASK_ANSWERS, join(packageRoot, '.git'), ...others];
  return [...new Set(paths.flatMap((path) => realPathOf(path) ?? []))];
}
