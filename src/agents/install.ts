import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { findProgram } from '../workspace/isolation/toolchains.js';
import { isWithin } from '../workspace/paths.js';
import type { Mount, Workspace } from '../workspace/types.js';

/** The real path of a program on PATH. */
export function findInstalled(name: string, path?: string): string | undefined {
  const found = findProgram(name, path);
  const real = found && realpathSync(found);
  // A version manager's shim is a link to one program that goes by the name it was called with.
  return real && /^(mise|volta-shim|busybox|snap|rustup)$/.test(basename(real)) ? found : real;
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
