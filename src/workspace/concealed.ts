import { join } from 'node:path';
import { askCheckout, fieldsOf } from '../checkout.js';
import { INSTRUCTION_NAMES, isForeignPath, isInstructionPath } from '../instructions/names.js';
import { packageRoot } from '../package.js';
import { foldersAbove, realPathOf } from './paths.js';

export const TASK_ANSWERS: string = join(packageRoot, 'cases/tasks');

/** The user's cases, tasks and reports. */
export function isOwnMaterial(path: string): boolean {
  return /(^|\/)\.agents-bench(\/|$)/.test(path);
}

/** For shared folders and what `prepare` made. A package manager may have copied the repo's rules, or us, into them. */
export function givesAway(path: string): boolean {
  let tail = path;
  while (isForeignPath(tail)) tail = tail.slice(tail.indexOf('/') + 1);
  return isInstructionPath(tail) || isOwnMaterial(path) || path.endsWith('/agents-bench/cases/tasks');
}

/** The repo's other checkouts and its git directory, each of which holds the rules. */
export async function otherCheckouts(root: string): Promise<string[]> {
  if (realPathOf(join(root, '.git')) === undefined) return [];
  const listing = await askCheckout(root, ['worktree', 'list', '--porcelain']).catch(() => '');
  return fieldsOf(listing.toString().replaceAll('\n', '\0'))
    .flatMap((line) => (line.startsWith('worktree ') ? (realPathOf(line.slice('worktree '.length)) ?? []) : []))
    .filter((folder) => folder !== root);
}

/** The real paths that stay unseen even where a toolchain or an agent's install lies above them. */
export function concealedPaths(root: string, others: string[]): string[] {
  const above = foldersAbove(root).flatMap((folder) =>
    [...INSTRUCTION_NAMES, '.claude'].map((name) => `${folder}/${name}`),
  );
  const paths = [root, ...above, TASK_ANSWERS, join(packageRoot, '.git'), ...others];
  return [...new Set(paths.flatMap((path) => realPathOf(path) ?? []))];
}
