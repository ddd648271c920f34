// The room that a production install takes on the disk.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { figure, megabytes } from './figures.js';
import { installPromptfoo } from './promptfoo.js';

const folder = mkdtempSync(join(tmpdir(), 'bench-install-'));
try {
  const npm = (...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd: folder, encoding: 'utf8' });
  const packed = npm('pack', fileURLToPath(new URL('../..', import.meta.url)))
    .trim()
    .split('\n')
    .at(-1);
  npm('install', '--prefix', folder, '--prefer-offline', '--no-audit', '--no-fund', `./${packed}`);
  const peer = installPromptfoo();
  figure('Production install', sizeOf(folder), { format: megabytes, baseline: megabytes(sizeOf(peer)), atMost: 175 });
  figure('  Packages', packagesIn(folder), { format: String, baseline: packagesIn(peer) });
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function sizeOf(project) {
  return Number.parseInt(execFileSync('du', ['-sk', join(project, 'node_modules')], { encoding: 'utf8' })) / 1024;
}

function packagesIn(project) {
  return Object.keys(JSON.parse(readFileSync(join(project, 'node_modules/.package-lock.json'), 'utf8')).packages)
    .length;
}
