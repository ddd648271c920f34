import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../package.js';
import { withScratch } from '../workspace/scratch.js';

/** Reads the version from the npm package if there is one, because some CLIs take seconds to print it. */
export async function versionOf(program: string): Promise<string | null> {
  const npmPackage = /^.*\/node_modules\/(@[^/]+\/)?[^/.][^/]*/.exec(program)?.[0];
  const manifest = npmPackage && join(npmPackage, 'package.json');
  if (manifest && existsSync(manifest)) {
    return (JSON.parse(readFileSync(manifest, 'utf8')) as { version?: string }).version ?? null;
  }
  return withScratch(packageRoot, async (home) => {
    const env = { PATH: process.env.PATH, HOME: home };
    const options = { env, extendEnv: false, cwd: home, stdin: 'ignore', timeout: 30_000, reject: false } as const;
    const { stdout } = await execa(program, ['--version'], options);
    return /\d+\.\d+\.\d+(-[\w.]*\w)?/.exec(stdout)?.[0] ?? null;
  });
}
