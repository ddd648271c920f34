import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../package.js';
import { outputOf } from '../program.js';

/** The archive lies in the suite's folder, which no trial sees. */
export const TOOL_ARCHIVE = '.agents-bench/agents-bench.tgz';

const NEEDED = ['package.json', 'LICENSE', 'bin/run.js', 'dist', 'fillers'];

/** This very program, as a package for `npm install`. A workflow that holds a key should not trust a name in a registry. */
export async function toolArchive(): Promise<Buffer> {
  const folder = mkdtempSync(join(tmpdir(), 'bench-archive-'));
  try {
    for (const path of NEEDED) cpSync(join(packageRoot, path), join(folder, 'package', path), { recursive: true });
    return await outputOf('tar', ['-czf', '-', 'package'], { cwd: folder });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
