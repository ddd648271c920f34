import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../../src/package.js';

const PREFIX = join(packageRoot, '.cache/pnpm');

/** Installs pnpm once, and returns the folder to put on PATH. */
export async function installPnpm(): Promise<string> {
  const folder = join(PREFIX, 'node_modules/.bin');
  if (!existsSync(join(folder, 'pnpm')))
    await execa('npm', ['install', '--prefix', PREFIX, '--ignore-scripts', '--no-audit', '--no-fund', 'pnpm@10']);
  return folder;
}
