// npm run soak -- [TRIALS] [SEED] [local|queue]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const [trials = '2000', seed = '1', only] = process.argv.slice(2);
if (!(trials >= 40) || !/^\d+$/.test(seed) || ![undefined, 'local', 'queue'].includes(only)) {
  console.error('Usage: npm run soak -- [TRIALS, 40 or more] [SEED] [local|queue]');
  process.exit(2);
}

// Its own mounts give it a disk to fill, and its own process ids show all that is left. The shell reaps orphans.
const NAMESPACES = ['--map-root-user', '--mount', '--pid', '--mount-proc', '--kill-child'];
const script = fileURLToPath(new URL('soak.js', import.meta.url));
for (const mode of only ? [only] : ['local', 'queue']) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-soak-'));
  const command = ['sh', '-c', '"$@"; exit', 'sh', process.execPath, script, folder, mode, trials, seed];
  if (spawnSync('unshare', [...NAMESPACES, ...command], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
  rmdirSync(folder);
}
