// How long `report` and `trend` take on stored runs, and how large the page grows.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { reportsFolderOf } from '../../dist/ledger/layout.js';
import { storeRun } from './made-up-run.js';

const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'bench-report-'));

try {
  const rows = [];
  for (const shape of [
    { cases: 5, checks: 2, runs: 20 },
    { cases: 20, checks: 4, runs: 250 },
    { cases: 1, checks: 10, runs: 5000 },
    { cases: 1000, checks: 1, runs: 5 },
  ]) {
    const root = mkdtempSync(join(folder, 'repo-'));
    const run = storeRun(root, shape);
    const work = `report: ${run.records.length} trials, ${shape.cases * shape.checks} checks`;
    rows.push({
      work,
      seconds: time(root, 'report').seconds,
      'target s': 3,
      'page MB': sizeOf(run.folder, 'summary.html'),
      'target MB': 5,
    });
  }
  for (const shape of [
    { cases: 4, checks: 1, runs: 5 },
    { cases: 5, checks: 4, runs: 20 },
  ]) {
    const root = mkdtempSync(join(folder, 'repo-'));
    for (let day = 0; day < 500; day++) storeRun(root, shape, day);
    const { seconds, output } = time(root, 'trend', '--json');
    const marked = new Set(JSON.parse(output).series.flatMap(({ drops }) => drops.map(({ to }) => to.run)));
    const work = `trend: 500 runs of ${2 * shape.cases * shape.runs} trials, ${shape.cases * shape.checks} checks`;
    rows.push({
      work,
      seconds,
      'target s': 2,
      'page MB': sizeOf(reportsFolderOf(root), 'trend.html'),
      'runs falsely marked': marked.size,
    });
  }
  console.log('Made-up trials at steady rates. The best of three whole processes; there is no baseline.');
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function time(cwd, ...args) {
  let [best, output] = [Infinity, ''];
  for (let repeat = 0; repeat < 3; repeat++) {
    const start = performance.now();
    output = execFileSync(process.execPath, [entryPoint, ...args], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      stdio: 'pipe',
    });
    best = Math.min(best, performance.now() - start);
  }
  return { seconds: Number((best / 1000).toFixed(2)), output };
}

function sizeOf(...path) {
  return Number((statSync(join(...path)).size / 1e6).toFixed(2));
}
