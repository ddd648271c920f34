import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRun, trialsOf } from '../../dist/ledger/read.js';
import { farmRepo } from '../support/farm-repo.js';
import { startRedis } from '../support/farm.js';
import { figure } from './figures.js';

const TRIALS_A_WORKER = 20;

const folder = mkdtempSync(join(tmpdir(), 'bench-queue-'));
const redis = await startRedis();
try {
  const repo = farmRepo(folder, { agent: 'sleep 1; echo npm test' });
  const [one, four] = [await throughputOf(repo, 1), await throughputOf(repo, 4)];
  const format = (number) => number.toFixed(2);
  console.log('Simulated agents that wait one second; each worker takes one trial at a time.');
  figure('Trials a second, one worker', one, { format });
  figure('Trials a second, four workers', four, { format });
  figure('Four workers against one', four / one, { format, atLeast: 3.5 });
} finally {
  await redis.stop();
  rmSync(folder, { recursive: true, force: true });
}

/** From the start of the first trial to the end of the last agent's call. */
async function throughputOf({ root, start }, count) {
  const queue = ['--queue', redis.url];
  const workers = Array.from({ length: count }, () => start('worker', ...queue, '--concurrency', '1'));
  try {
    for (const worker of workers) await worker.says('takes trials of');
    const { exitCode, stderr } = await start('compliance', '--runs', String((count * TRIALS_A_WORKER) / 2), ...queue);
    if (exitCode !== 0) throw new Error(stderr);
    const trials = trialsOf(readRun(join(root, '.agents-bench/reports/latest')));
    const first = Math.min(...trials.map(({ startedAt }) => Date.parse(startedAt)));
    const last = Math.max(...trials.map(({ startedAt, wallMs }) => Date.parse(startedAt) + wallMs));
    return trials.filter(({ ending }) => ending.kind === 'completed').length / ((last - first) / 1000);
  } finally {
    for (const worker of workers) worker.kill('SIGTERM');
    await Promise.all(workers);
  }
}
