import { figure, share } from './figures.js';
import {
  average,
  busyWorkers,
  means,
  meansAt,
  pick,
  random,
  REFERENCE_MIX,
  SEEDS,
  simulate,
  studyOf,
  worst,
} from './simulate.js';

const WITHIN_TEN_POINTS = { high: [0.8, 1], medium: [0.6, 1], low: [0.4, 0.8], 'very-low': [0, 0.6] };
/** A wrong verdict is likeliest just outside one of those ranges. */
const EDGES = [0.3999, 0.5999, 0.6001, 0.7999, 0.8001];

const compliance = (sampling, shape) => studyOf({ kind: 'compliance', maxRuns: 30, ...sampling }, shape);
const arms = (present, hidden) => (series) => (series.arm === 'present' ? present : hidden);

function outcome({ present, hidden, bucket, settled, effect }, rate) {
  const outside = ([low, high]) => rate < low || rate > high;
  return {
    calls: present.assigned,
    hiddenCalls: hidden.assigned,
    settled,
    wrong: settled && outside(WITHIN_TEN_POINTS[bucket]),
    missed: outside(present.interval),
    differs: effect === 'helps' || effect === 'harms',
    close: effect === 'redundant' || effect === 'none',
  };
}
const run = (study, present, hidden) => outcome(simulate(study, arms(present, hidden)).verdict, present);
/** With a hidden arm that does the opposite, the effect is soon known and the bucket sets the number of calls. */
const bucketRun = (study) => (rate) => run(study, rate, rate > 0.5 ? 0 : 1);

console.log(`Simulated agents, at least ${SEEDS} seeds a figure. Calls are for one arm.`);
const [usual, long] = [compliance(), compliance({ maxRuns: 150 })];
const mix = meansAt(REFERENCE_MIX, bucketRun(long));
figure('Calls to settle a bucket, reference mix, --max-runs 150', average(mix, 'calls'), {
  baseline: '63 fixed, 24.7 sequential',
  atMost: 25,
});
figure('  untuned: rates spread evenly from 0 to 1', means(() => bucketRun(long)(random())).calls, { baseline: 63 });
figure('  untuned: rates spread evenly from 0.85 to 1', means(() => bucketRun(long)(0.85 + 0.15 * random())).calls, {
  baseline: 63,
});
share('Share of the mix settled under the default cap', average(meansAt(REFERENCE_MIX, bucketRun(usual)), 'settled'), {
  baseline: '80% sequential',
  atLeast: 0.75,
});

const grid = meansAt(
  Array.from({ length: 21 }, (_, step) => step / 20),
  bucketRun(long),
);
const edges = [long, usual, compliance({ runs: 20 })].flatMap((study) => meansAt(EDGES, bucketRun(study), 10 * SEEDS));
share('Settled and wrong, at the worst rate (caps 150 and 30, --runs 20)', worst([...grid, ...edges], 'wrong'), {
  baseline: 'up to 39%',
  atMost: 0.05,
});
share('The interval misses, at the worst rate', worst([...grid, ...edges], 'missed'), {
  baseline: "up to 18% for Wilson's",
  atMost: 0.05,
});
const worded = compliance({}, { wordings: 3 });
const uneven = meansAt(EDGES, (rate) =>
  outcome(simulate(worded, (_, __, slot) => rate + 0.19 * ((slot % 3) - 1)).verdict, rate),
);
share('  untuned: settled and wrong, three wordings 19 points apart', worst(uneven, 'wrong'), { atMost: 0.05 });

figure('Hidden-arm calls: always followed with the file, never without', means(() => run(usual, 1, 0)).hiddenCalls, {
  baseline: 63,
  atMost: 6,
});
figure('Hidden-arm calls: always followed, without the file too', means(() => run(usual, 1, 1)).hiddenCalls, {
  baseline: 63,
  atMost: 18,
});
const equal = meansAt([0.1, 0.3, 0.5, 0.75, 0.9], (rate) => run(usual, rate, rate), 2 * SEEDS);
share('Helps or harms claimed for equal arms, at the worst rate', worst(equal, 'differs'), { atMost: 0.05 });
const apart = meansAt([1, 0.95, 0.85, 0.6, 0.2], (rate) => run(usual, rate, rate - 0.2), 2 * SEEDS);
share('Redundant or none claimed at a gap of 20 points, at the worst rate', worst(apart, 'close'), { atMost: 0.05 });
share('Helps is found for 0.9 against 0.5', means(() => run(usual, 0.9, 0.5)).differs);

for (const [name, study] of [
  ['default cap', compliance({}, { checks: 10 })],
  ['--max-runs 150', compliance({ maxRuns: 150 }, { checks: 10 })],
]) {
  const ten = means(() => {
    const present = Array.from({ length: 10 }, () => pick(REFERENCE_MIX));
    const hidden = present.map((rate) => pick([rate, rate * random()]));
    const { calls, verdicts } = simulate(study, ({ arm }, check) => (arm === 'present' ? present : hidden)[check], 10);
    return { calls, settled: verdicts.filter(({ settled }) => settled).length / 10 };
  });
  figure(`A case of ten checks from the mix, ${name}: calls in both arms`, ten.calls, {
    baseline: '126 fixed, for the buckets alone',
  });
  share('  checks settled', ten.settled);
}
figure(
  'Workers, of 4, that one case keeps busy',
  means(() => ({ busy: busyWorkers(usual, arms(pick(REFERENCE_MIX), 0.2)) })).busy,
);
