import { isRealDrop } from '../../dist/stats/drop.js';
import { gateMargins } from '../../dist/stats/gate.js';
import { figure, share } from './figures.js';
import { busyWorkers, forAnyOf, means, meansAt, SEEDS, simulate, studyOf, worst } from './simulate.js';

const gate = (minCompliance, cases, wordings) =>
  studyOf({ kind: 'check', minCompliance, maxRuns: 300 }, { cases, wordings });
const at = (study, rate, seeds) =>
  means(() => {
    const { verdict, calls } = simulate(study, () => rate);
    return { calls, passed: verdict.gate === 'pass' };
  }, seeds);

console.log(`Simulated agents, at least ${SEEDS} seeds a figure.`);
const usual = gate(0.8, 20);
figure('Gate at 0.8, 20 rules: calls for a rule at 0.94', at(usual, 0.94, 5 * SEEDS).calls, {
  baseline: '73 fixed, 18 sequential',
  atMost: 20,
});
share('  a suite with every rule at 0.9 is not green', forAnyOf(20, 1 - at(usual, 0.9, 40 * SEEDS).passed), {
  baseline: '48% already at 0.94',
  atMost: 0.05,
});
share('  a rule at 0.7 passes', at(usual, 0.7, 10 * SEEDS).passed, { baseline: '53%', atMost: 0.05 });
for (const rate of [0.75, 0.8, 0.85]) share(`  a rule at ${rate} passes`, at(usual, rate).passed);
figure(
  '  workers, of 4, that one rule at 0.94 keeps busy',
  means(() => ({ busy: busyWorkers(usual, () => 0.94) })).busy,
);

for (const [threshold, rules, wordings] of [
  [0.65, 7, 1],
  [0.97, 5, 1],
  [1, 12, 1],
  [0.12, 3, 1],
  [0.75, 4, 3],
]) {
  const study = gate(threshold, rules, wordings);
  const { lower, upper } = gateMargins(threshold);
  const sound = at(study, upper, 3 * rules * SEEDS);
  figure(`Untuned: gate at ${threshold}, ${rules} rules, ${wordings} wordings: calls for a sound rule`, sound.calls);
  share('  a sound suite is not green', forAnyOf(rules, 1 - sound.passed), { atMost: 0.05 });
  share('  a rule at the lower rate passes', at(study, lower, 5 * SEEDS).passed, { atMost: 0.05 });
}

const fixed = studyOf({ kind: 'check', minCompliance: 0.8, maxRuns: 300, runs: 100 });
const compliance = studyOf({ kind: 'compliance', maxRuns: 30 });
const dropRun = (study, before, after, options) => {
  const [first, second] = [before, after].map(
    (rate) => simulate(study, ({ arm }) => (arm === 'present' ? rate : 0)).verdict.present,
  );
  return { marked: isRealDrop(first, second, options) };
};
for (const [name, study, comparisons] of [
  ['check, 1 rule', gate(0.8, 1), 1],
  ['check, 5 rules', gate(0.8, 5), 5],
  ['compliance, 1 rule', compliance, 1],
]) {
  const steady = meansAt([0.5, 0.7, 0.76, 0.8, 0.84, 0.9], (rate) => dropRun(study, rate, rate, { comparisons }));
  share(
    `Two adaptive runs (${name}): noise is marked as a drop, worst rate`,
    forAnyOf(comparisons, worst(steady, 'marked')),
    { atMost: 0.05 },
  );
}
share('Two runs of 100 trials: 73% to 55% is marked', means(() => dropRun(fixed, 0.73, 0.55, { fixed: true })).marked);
