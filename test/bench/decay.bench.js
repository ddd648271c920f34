import { dropGateDefaults } from '../../dist/modes/decay/study.js';
import { figure, share } from './figures.js';
import { busyWorkers, forAnyOf, means, meansAt, SEEDS, simulate, studyOf, worst } from './simulate.js';

const millions = (tokens) => `${(tokens / 1e6).toFixed(2)}M`;
const decay = (design, shape) =>
  studyOf({ kind: 'decay', depths: [5000, 10_000, 20_000, 50_000], maxRuns: 30, ...design }, shape);
const falling = (shallow, deep) => (series) => (series.depth === 50_000 ? deep : shallow);

function run(study, shallow, deep) {
  const { verdict, trials, calls } = simulate(study, falling(shallow, deep));
  return {
    calls,
    found: verdict.decays === true,
    allClear: verdict.decays === false,
    passed: verdict.gate === 'pass',
    deepCalls: verdict.depths.at(-1).assigned,
    filler: trials.reduce((sum, { depth }) => sum + depth, 0),
  };
}

console.log(`Simulated agents, at least ${SEEDS} seeds a figure.`);
const usual = decay();
const fall = means(() => run(usual, 0.9, 0.55), 3 * SEEDS);
share('A fall from 0.9 to 0.55 at 50k is found', fall.found, {
  baseline: '44% with 5 runs, 88% sequential',
  atLeast: 0.8,
});
share('  is taken for no large drop', fall.allClear);
for (const [shallow, deep] of [
  [1, 0.65],
  [0.75, 0.4],
  [0.95, 0.3],
]) {
  share(`  untuned: a fall from ${shallow} to ${deep} is found`, means(() => run(usual, shallow, deep)).found);
}
const RATES = [0.3, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.98];
for (const [name, study] of [
  ['default cap', usual],
  ['--max-runs 150', decay({ maxRuns: 150 })],
]) {
  const steady = meansAt(RATES, (rate) => run(study, rate, rate), 3 * SEEDS);
  share(`False alarms for a stable check, at the worst rate, ${name}`, worst(steady, 'found'), {
    baseline: '4.6% sequential',
    atMost: 0.05,
  });
}
const stable = means(() => run(usual, 0.9, 0.9), 3 * SEEDS);
figure('Filler tokens for a stable rule at 0.9', stable.filler, {
  format: millions,
  baseline: '1.36M fixed, 0.63M sequential',
  atMost: 650_000,
});
figure('  calls, at all depths', stable.calls, { baseline: '80 fixed, 49.5 sequential' });
figure('  workers, of 4, that it keeps busy', means(() => ({ busy: busyWorkers(usual, () => 0.9) })).busy);
figure('Filler tokens for a rule at 0.2', means(() => run(usual, 0.2, 0.2)).filler, { format: millions });

const gate = (cases, maxDrop = 0.2) =>
  decay({ ...dropGateDefaults(maxDrop, cases), maxDrop, depths: [50_000] }, { cases });
const [one, five] = [gate(1), gate(5)];
figure('--max-drop 0.2: padded calls for a stable rule at 0.9', means(() => run(five, 0.9, 0.9)).deepCalls, {
  baseline: '20.5 sequential',
});
const slips = meansAt([1, 0.9, 0.65, 0.3], (rate) => run(one, rate, rate - 0.3));
share('  a drop of 30 points passes, at the worst rate', worst(slips, 'passed'), { atMost: 0.05 });
const red = (study, rules, rate, drop = 0.1) =>
  forAnyOf(rules, 1 - means(() => run(study, rate, rate - drop), rules * SEEDS).passed);
share('  five rules that each fall from 0.9 to 0.8 are not green', red(five, 5, 0.9), { atMost: 0.05 });
const sound = meansAt(
  [0.15, 0.27, 0.4, 0.55, 0.7, 0.9],
  (rate) => ({ red: !run(one, rate, rate - 0.1).passed }),
  5 * SEEDS,
);
share('  one rule that drops by 10 points is not green, at the worst rate', worst(sound, 'red'), { atMost: 0.05 });
share('  twenty rules that each fall from 0.55 to 0.45 are not green', red(gate(20), 20, 0.55), { atMost: 0.05 });
share('  one rule that stays at 0.25 is not green', red(one, 1, 0.25, 0), { atMost: 0.05 });
share('--max-drop 0.1: five rules that fall from 0.52 to 0.47 are not green', red(gate(5, 0.1), 5, 0.52, 0.05), {
  atMost: 0.05,
});
const alarms = meansAt([0.5, 0.7, 0.9], (rate) => run(gate(20), rate, rate));
share('False alarms for a stable check under the gate, at the worst rate', worst(alarms, 'found'), { atMost: 0.05 });
share('Untuned: --max-drop 0.3, a fall from 0.95 to 0.55 passes', means(() => run(gate(1, 0.3), 0.95, 0.55)).passed, {
  atMost: 0.05,
});
