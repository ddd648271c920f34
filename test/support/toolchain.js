import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../.cache', import.meta.url));

/** Node 24 from conda-forge, with npm and a git of 2.41 or later beside it. */
export const node24 = () => nodeFromCondaForge(24, 'git>=2.41');

export const node20 = () => (process.version.startsWith('v20.') ? process.execPath : nodeFromCondaForge(20));

function nodeFromCondaForge(major, ...more) {
  const create = (folder) => [
    ['micromamba', 'create', '--yes', '--quiet', '--prefix', folder, '-c', 'conda-forge', `nodejs=${major}`, ...more],
  ];
  return join(installInCache(`node${major}`, create), 'bin/node');
}

/** Runs an installer once. Its folder cannot be renamed when complete, since conda writes its path into programs. */
export function installInCache(name, installerFor) {
  const folder = join(CACHE, name);
  const done = join(folder, '.complete');
  if (existsSync(done)) return folder;
  mkdirSync(CACHE, { recursive: true });
  rmSync(folder, { recursive: true, force: true });
  const [[program, ...args], env] = installerFor(folder);
  try {
    execFileSync(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 2, 2] });
  } catch (error) {
    throw error.code === 'ENOENT' ? new Error(`Put ${program} on PATH: it installs .cache/${name}.`) : error;
  }
  writeFileSync(done, '');
  return folder;
}
