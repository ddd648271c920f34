import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { findProgram } from '../workspace/isolation/toolchains.js';
import { isWithin } from '../workspace/paths.js';
import type { Mount, Workspace } from '../workspace/types.js';

/** Returns the real path of a program on PATH. */
export function findInstalled(name: string, path?: string): string | undefined {
  const found = findProgram(name, path);
  const real = found && realpathSync(found);
  // A shim is not resolved, because it links to a program that acts on the name it is called by.
  return real && /^(mise|volta-shim|busybox|snap|rustup)$/.test(basename(real)) ? found : real;
}

/** Returns the smallest folder, or just the file, that must be readable for a program or script to run. */
export function installOf(program: string, root: string): string {
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  const parent = dirname(program);
  const virtualEnv = existsSync(join(parent, '../pyvenv.cfg')) ? dirname(parent) : undefined;
  const folder = packages ?? virtualEnv ?? parent;
  return isWithin(root, folder) || isWithin(homedir(), folder) ? program : folder;
}

/** Returns the path of a program of this machine inside a workspace, and the mounts that put it there. */
export function mountProgram(program: string, root: string, workspace: Workspace): { path: string; mounts: Mount[] } {
  if (/^\/(usr|bin|sbin)\//.test(program)) return { path: program, mounts: [] };
  const source = installOf(program, root);
  if (!isWithin(source, workspace.root)) return { path: program, mounts: [{ source }] };
  // The program is installed inside the checkout. A read-only mount in the copy would be in the agent's way.
  const target = join(workspace.exchange.inside, 'install', basename(source));
  return { path: join(target, relative(source, program)), mounts: [{ source, target }] };
}
