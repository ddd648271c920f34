// One soak, inside the namespaces that run.js makes. The seed fixes the order of antics and faults, but not their timing.
import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { farmRepo } from '../support/farm-repo.js';
import { startRedis, until } from '../support/farm.js';
import { agentScript, startProvider } from './agent.js';
import { auditRun, otherProcesses } from './audit.js';
import { mountDisk } from './disk.js';

const TRIALS_TO_A_FAULT = 125;
const MOST_IDLE_STARTS = 12;

const [folder, mode, trials, seed] = process.argv.slice(2).map((word) => (/^\d+$/.test(word) ? Number(word) : word));
const [anticDice, faultDice] = [xoroshiro128plus(seed), xoroshiro128plus(seed + 1)];
const roll = (sides, dice = faultDice) => uniformInt(dice, 0, sides - 1);
const shuffled = (items, dice) =>
  items.reduce((deck, item) => deck.toSpliced(roll(deck.length + 1, dice), 0, item), []);

const began = Date.now();
const runs = Math.ceil(trials / 2);
const fillDisk = mountDisk(folder);
const provider = await startProvider((round) => shuffled(round, anticDice), Math.min(100, runs), strikeWhenDue);
const repo = farmRepo(folder, { agent: agentScript(provider.host), config: { network: [provider.host] } });
const redis = mode === 'queue' ? await startRedis() : undefined;
const queue = redis ? ['--queue', redis.url] : [];
const flags = ['--json', '--timeout', '5', ...queue, ...(redis ? ['--queue-wait', '12'] : [])];
const problems = [];

const startWorker = () => start('worker', ...queue, '--concurrency', '2');
const workers = redis ? [startWorker(), startWorker(), startWorker()] : [];
let coordinator;

const FAULTS = {
  'coordinator killed': () => coordinator.kill('SIGKILL'),
  'coordinator interrupted': () => coordinator.kill('SIGINT'),
  'full disk': () => fillDisk(500 + roll(2000)),
  ...(redis && {
    'worker killed': () => replaceWorker('SIGKILL'),
    'worker stopped': () => replaceWorker('SIGTERM'),
    'Redis restarted': () =>
      redis
        .stop()
        .then(() => sleep(roll(3000)))
        .then(redis.start),
  }),
};
const kinds = Object.keys(FAULTS);
const rounds = Math.ceil(trials / TRIALS_TO_A_FAULT / kinds.length);
const faults = Array.from({ length: rounds }, () => shuffled(kinds)).flat();
const stride = Math.floor(trials / (faults.length + 1));
let struck = 0;
let striking = Promise.resolve();

const summary = await runToTheEnd();
await striking;
if (struck < faults.length) problems.push(`only ${struck} of ${faults.length} faults were struck`);
const audit = auditRun(realpathSync(join(repo.root, '.agents-bench/reports/latest')), { runs, summary, ...provider });
problems.push(...audit.problems);
const made = provider.calls.length;
await verify(summary.run);
provider.behaves = true;
await runTwoAtOnce();
await lookForLeftovers();

console.log(
  `${mode}, seed ${seed}, simulated agents: ${2 * runs} trials, ${struck} faults, ${audit.outages} outages, ` +
    `${made} calls made and ${summary.calls} counted, ${Math.round((Date.now() - began) / 1000)} s`,
);
console.log(problems.length > 0 ? problems.map((problem) => `  FAILED: ${problem}`).join('\n') : '  passed');
process.exit(problems.length > 0 ? 1 : 0);

function start(...args) {
  const child = repo.start(...args);
  void child.then(
    ({ stderr }) => /^\s+at .*:\d+:\d+/m.test(stderr) && problems.push(`a crash:\n${stderr.slice(-1500)}`),
  );
  return child;
}

function strikeWhenDue(calls) {
  if (calls % stride !== 0 || struck === faults.length) return;
  console.log(`  at call ${calls}: ${faults[struck]}`);
  const fault = FAULTS[faults[struck++]];
  striking = striking.then(() => sleep(roll(100))).then(fault);
}

async function replaceWorker(signal) {
  const index = roll(workers.length);
  workers[index].kill(signal);
  await workers[index];
  workers[index] = startWorker();
}

async function runToTheEnd() {
  for (let idleStarts = 0, args = ['--runs', String(runs)]; ; args = ['--resume']) {
    const before = provider.calls.length;
    coordinator = start('compliance', ...args, ...flags);
    const { exitCode, stdout, stderr } = await coordinator;
    if (exitCode === 0) return JSON.parse(stdout);
    if (exitCode === 2) console.log(`  ${/^Error: .*/m.exec(stderr)?.[0]}`);
    if (stderr.includes('no unfinished')) return JSON.parse((await start('report', '--json')).stdout);
    if (provider.calls.length === 0) throw new Error(`The run did not start:\n${stderr}`);
    idleStarts = provider.calls.length === before ? idleStarts + 1 : 0;
    if (idleStarts > MOST_IDLE_STARTS) throw new Error(`The run cannot be resumed:\n${stderr}`);
  }
}

async function verify(run) {
  const { exitCode, stdout, stderr } = await start('verify', run);
  if (exitCode !== 0) problems.push(`verify fails: ${stdout}${stderr}`);
}

async function runTwoAtOnce() {
  const ends = await Promise.all([5, 8].map((runs) => start('compliance', '--runs', String(runs), ...flags)));
  for (const [index, { stdout, stderr }] of ends.entries()) {
    const { run, calls, results: [{ present, hidden }] = [{}] } = JSON.parse(stdout || '{}');
    const wanted = [5, 8][index];
    if (calls === 2 * wanted && present.passed === wanted && hidden.failed === wanted) await verify(run);
    else problems.push(`one of two runs at once went wrong: ${stderr}`);
  }
}

async function lookForLeftovers() {
  for (const worker of workers) worker.kill('SIGTERM');
  await Promise.all(workers);
  if (redis) {
    const client = new Redis(redis.url);
    problems.push(...(await client.keys('*')).map((key) => `a key is left: ${key}`));
    client.disconnect();
    await redis.stop();
  }
  await until(() => otherProcesses().length === 0, 'processes to end', 5).catch(() => {});
  problems.push(...otherProcesses().map((command) => `a process is left: ${command}`));
  problems.push(...readdirSync(repo.temp).map((name) => `a temp folder is left: ${name}`));
  if (repo.git('status', '--porcelain') !== '') problems.push('the checkout has changed');
}
