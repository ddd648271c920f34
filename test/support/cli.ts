import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { tempFolder } from './repo.js';

export const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));

/** Runs the built CLI with an empty environment and HOME, so that no login or key of the machine can be used. */
export function cli(cwd, args, env = {}) {
  return execa(process.execPath, [entryPoint, ...args], {
    cwd,
    reject: false,
    stdin: 'ignore',
    extendEnv: false,
    env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: tempFolder(), ...env },
  });
}
