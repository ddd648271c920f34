import { cpSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { packageRoot } from '../package.js';
import { ownGit } from '../workspace/git.js';
import { loadTasks } from './load.js';
import type { Task } from './types.js';

/** The sample service contains the answers to the tasks whose fixture breaks it. */
export const SERVICE_FOLDER: string = join(packageRoot, 'cases/service');

export const SERVICE_HISTORY: readonly string[] = [
  'chore: set up the service',
  'feat: add users',
  'feat: add products and stock',
  'feat: place and cancel orders',
  'fix: show an order to its owner alone',
  'feat: add monthly boxes',
];

const COMPILER = '@swc/wasm-typescript';

export function loadBundledTasks(): Promise<Task[]> {
  return loadTasks(packageRoot, 'cases/tasks');
}

/**
 * Copies the sample service and makes it a git repo. It adds .gitignore and node_modules, which npm leaves out of a
 * package.
 */
export async function copyService(folder: string): Promise<void> {
  cpSync(SERVICE_FOLDER, folder, { recursive: true });
  writeFileSync(join(folder, '.gitignore'), 'node_modules\n');
  const compiler = dirname(createRequire(import.meta.url).resolve(COMPILER));
  cpSync(compiler, join(folder, 'node_modules', COMPILER), { recursive: true });
  await ownGit('.git', ['init', '--quiet', '--template='], { cwd: folder });
}
