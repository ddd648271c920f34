// What the whole command costs around an instant stub agent, side by side with promptfoo.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { figure, megabytes, seconds, times } from './figures.js';
import { entryPoint, medianOf, timeNode } from './process.js';
import { openPromptfoo, PROMPTFOO } from './promptfoo.js';
import { makeRepo } from './repos.js';
import { stubSuite } from './stub-suite.js';

const CASES = 4;
const ARMS = 2;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

const folder = mkdtempSync(join(tmpdir(), 'bench-harness-'));
const home = join(folder, 'home');
try {
  mkdirSync(home);
  const promptfoo = openPromptfoo(home);
  const files = stubSuite({ cases: CASES, rules: 20 });
  const tiny = makeRepo(join(folder, 'tiny'), { tracked: 1, ignored: 0, files });
  console.log(
    `Simulated agents, four at a time, in our sandbox. Ours on Node ${process.version}, ${PROMPTFOO} on Node 24.`,
  );
  console.log(`The two in turn: medians of ${ROUNDS} rounds (BENCH_ROUNDS sets that), and two more for --help.`);

  const help = () => timeNode([entryPoint, '--help'], { cwd: home, home });
  compare('--help, against its --version', { rounds: ROUNDS + 2, atLeast: 10 }, help, promptfoo.version);
  // Its first evaluation makes its database.
  promptfoo.evaluate(tiny, 1, 'copy');
  // It gets the faster of its two modes for each repo.
  const trialsOn = (root, runs, mode) => [() => runTrials(root, runs), () => promptfoo.evaluate(root, runs, mode)];
  const [usual, peer] = compare(
    '200 isolated trials, tiny repo',
    { rounds: ROUNDS, atLeast: 3 },
    ...trialsOn(tiny, 25, 'copy'),
  );

  const long = runTrials(tiny, 250);
  figure('Peak memory, 200 trials', usual.megabytes, {
    format: megabytes,
    baseline: megabytes(peer.megabytes),
    atMost: 150,
  });
  figure('Peak memory, 2,000 trials', long.megabytes, { format: megabytes, atMost: 1.5 * usual.megabytes });
  figure('Time for 2,000 trials', long.wall, { format: seconds });

  const large = makeRepo(join(folder, 'large'), { tracked: 5000, ignored: 20_000, files });
  compare(
    '40 isolated trials, 5,000 tracked and 20,000 ignored files',
    { rounds: ROUNDS, atLeast: 3 },
    ...trialsOn(large, 5, 'git'),
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function compare(name, { rounds, atLeast }, ...contenders) {
  const timings = Array.from({ length: rounds }, () => contenders.map((run) => run()));
  const [ours, peer] = contenders.map((_, index) => medianOf(timings.map((round) => round[index])));
  figure(name, ours.wall, { format: seconds, baseline: seconds(peer.wall) });
  figure('  CPU time', ours.cpu, { format: seconds, baseline: seconds(peer.cpu) });
  figure(`  Faster by the clock, at a load of ${loadavg()[0].toFixed(1)}`, peer.wall / ours.wall, {
    format: times,
    atLeast,
  });
  return [ours, peer];
}

function runTrials(root, runs) {
  const trials = runs * CASES * ARMS;
  const args = ['compliance', '--agent', 'stub', '--runs', runs, '--max-calls', trials, '--json'];
  const timing = timeNode([entryPoint, ...args.map(String)], { cwd: root, home });
  const { calls, results } = JSON.parse(timing.output);
  if (calls !== trials || results.some(({ present, hidden }) => present.passed !== runs || hidden.failed !== runs)) {
    throw new Error(`Trials went wrong:\n${timing.output}`);
  }
  // promptfoo would otherwise have to copy our reports.
  rmSync(join(root, '.agents-bench/reports'), { recursive: true });
  return timing;
}
