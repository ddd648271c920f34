import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import type { Mount, Workspace } from '../workspace/types.js';

/** The real path of a program on PATH. */
export function findProgram(name: string, path = process.env.PATH ?? ''): string | undefined {
  const found = path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find(isExecutable);
  if (!found) return undefined;
  // A version manager's shim is a link to one program that goes by the name it was called with.
  const real = realpathSync(found);
  return /^(mise|volta-shim|busybox|snap|rustup)$/.test(basename(real)) ? found : real;
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The least that must be readable for a program or script to run. */
export function installOf(program: string, root: string): string {
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  const parent = dirname(program);
  const virtualEnv = existsSync(join(parent, '../pyvenv.cfg')) ? dirname(parent) : undefined;
  const folder = packages ?? virtualEnv ?? parent;
  return isWithin(root, folder) || isWithin(homedir(), folder) ? program : folder;
}

/** How a workspace sees a program of this machine. */
export function mountProgram(program: string, root: string, workspace: Workspace): { path: string; mounts: Mount[] } {
  if (/^\/(usr|bin|sbin)\//.test(program)) return { path: program, mounts: [] };
  const source = installOf(program, root);
  if (!isWithin(source, workspace.root)) return { path: program, mounts: [{ source }] };
  // The copy stands where the checkout was, and a read-only mount in it would be in the agent's way.
  const target = join(workspace.exchange.inside, 'install', basename(source));
  return { path: join(target, relative(source, program)), mounts: [{ source, target }] };
}

export function isWithin(path: string, folder: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(folder, path));
}
