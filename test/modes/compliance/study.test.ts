import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tallyOf } from '../../../src/experiments/tally.js';
import { caseOf, experimentOf, historyOf, observations, run } from '../../experiments/world.js';
import { studiesOf } from '../../support/modes.js';

const design = { kind: 'compliance', maxRuns: 30 };
const arms = (present, hidden) => (trial) => (trial.arm === 'present' ? present : hidden);
const conclude = (sampling, present, hidden) =>
  studiesOf(experimentOf({ ...design, ...sampling }))[0].conclude(historyOf({ present, hidden }))[0];
const ordered = (letters) => ({ ordered: observations(letters) });

test.each([
  [1, 0, 'high', 'helps', 15, 5],
  [1, 1, 'high', 'redundant', 16, 16],
  [0, 0, 'very-low', 'none', 16, 16],
  [0, 1, 'very-low', 'harms', 6, 5],
])('%d with the file and %d without is %s and %s', (present, hidden, bucket, effect, withFile, without) => {
  const { verdict } = run(experimentOf(design), arms(present, hidden));
  expect(verdict).toMatchObject({
    bucket,
    effect,
    settled: true,
    present: { assigned: withFile },
    hidden: { assigned: without },
  });
});

test('a prohibition that is never broken is unprovoked, not redundant', () => {
  const cases = [caseOf('case', [{ id: 'rule', quantifier: 'must_not' }])];
  expect(run(experimentOf(design, cases), arms(1, 1)).verdict.effect).toBe('unprovoked');
});

test('both arms get five trials before either gets a sixth', () => {
  const [study] = studiesOf(experimentOf(design));
  const demands = study.next(historyOf({ present: ordered('PPPPP'), hidden: ordered('FFFF') }));
  expect(demands.map(({ upTo }) => upTo)).toEqual([5, 5]);
});

test('checks share trials, and one that is never exercised does not hold up the others', () => {
  const cases = [caseOf('case', ['one', 'two', 'idle'])];
  const { verdicts, trials } = run(experimentOf(design, cases), (trial) =>
    trial.check === 'idle' ? 'notExercised' : arms(1, 0)(trial),
  );
  expect(verdicts.map(({ bucket }) => bucket)).toEqual(['high', 'high', null]);
  expect(trials).toHaveLength(15 + 6);
});

test('an undelivered check gets no bucket from the trials that its neighbour paid for', () => {
  const experiment = experimentOf({ ...design, minCompliance: 0.8 }, [caseOf('case', ['one', 'lost'])], {
    undelivered: { agent: ['lost'] },
  });
  expect(run(experiment, arms(1, 0)).verdicts).toMatchObject([
    { bucket: 'high', gate: 'pass' },
    { bucket: null, settled: false, effect: 'unclear', gate: 'unmeasured' },
  ]);
});

test('a gate may take the present arm, and only that, past the usual cap', () => {
  const gated = { ...design, minCompliance: 0.99, gateMaxRuns: 300, maxRuns: 10 };
  const { verdict } = run(experimentOf(gated), arms(1, 1));
  expect(verdict).toMatchObject({ gate: 'pass', threshold: 0.99, settled: true, hidden: { assigned: 10 } });
  expect(verdict.present.assigned).toBeGreaterThan(25);
});

test('five fixed runs show a clear effect but settle no high bucket; fourteen do', () => {
  expect(conclude({ runs: 5 }, ordered('PPPPP'), ordered('FFPFF'))).toMatchObject({
    bucket: 'high',
    settled: false,
    effect: 'helps',
  });
  expect(conclude({ runs: 5 }, ordered('PPPPP'), ordered('FPPFF')).effect).toBe('unclear');
  expect(conclude({ runs: 14 }, ordered('P'.repeat(14)), ordered('P'.repeat(14)))).toMatchObject({
    settled: true,
    effect: 'redundant',
  });
});

test('buckets go by the unrounded rate', () => {
  const bucketAt = (passed, of) => conclude({ runs: of }, ordered('P'.repeat(passed).padEnd(of, 'F'))).bucket;
  expect([bucketAt(9, 10), bucketAt(179, 199), bucketAt(7, 10), bucketAt(5, 10), bucketAt(99, 199)]).toEqual([
    'high',
    'medium',
    'medium',
    'low',
    'very-low',
  ]);
});

test('results ahead of an unfinished slot are counted, but settle nothing', () => {
  const verdict = conclude({}, { ...ordered('PP'), unordered: observations('P'.repeat(25)) });
  expect(verdict).toMatchObject({ present: { passed: 27 }, bucket: 'high', settled: false });
});

test('fewer than half judged gives no bucket, counting retried outages', () => {
  const withOutages = (count) =>
    conclude({}, { ...ordered('P'.repeat(15)), unordered: observations('O'.repeat(count)) });
  expect(withOutages(15)).toMatchObject({ bucket: 'high', settled: true });
  expect(withOutages(16)).toMatchObject({ bucket: null, settled: false });
});

test('an early verdict does not outlive later trials that say otherwise', () => {
  const verdict = conclude({ maxRuns: 60 }, ordered('P'.repeat(16) + 'F'.repeat(8)), ordered('P'.repeat(24)));
  expect(verdict).toMatchObject({ bucket: 'low', settled: false, effect: 'harms' });
});

test('the interval holds the observed rate and lies within 10 points of a settled bucket', () => {
  const within = { high: [0.8, 1], medium: [0.6, 1], low: [0.4, 0.8], 'very-low': [0, 0.6] };
  const streaks = fc.array(fc.tuple(fc.constantFrom('P', 'P', 'F', 'N'), fc.integer({ min: 1, max: 16 })), {
    minLength: 1,
  });
  const spelt = streaks.map((list) => list.map(([letter, times]) => letter.repeat(times)).join(''));
  const property = fc.property(spelt, fc.stringMatching(/^[PFO]{0,4}$/), fc.boolean(), (letters, extra, fixed) => {
    const trials = { ...ordered(letters), unordered: observations(extra) };
    const { present, bucket, settled } = conclude(fixed ? { runs: letters.length } : { maxRuns: 60 }, trials);
    if (present.rate === null) return;
    const [floor, ceiling] = settled ? within[bucket] : [0, 1];
    const ascending = [floor, present.interval[0], present.rate, present.interval[1], ceiling];
    expect(ascending).toEqual(ascending.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a tally has both rates', () => {
  expect(tallyOf({ ...ordered('PFN'), unordered: observations('OP') }, 'rule')).toMatchObject({
    assigned: 5,
    passed: 2,
    failed: 1,
    notExercised: 1,
    outages: 1,
    rate: 2 / 3,
    operationalRate: 0.4,
  });
  expect(tallyOf({ ordered: [], unordered: [] }, 'rule')).toMatchObject({
    rate: null,
    operationalRate: null,
    interval: null,
  });
});
