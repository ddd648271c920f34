import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { expect, test } from 'vitest';
import { isRealDrop, onSameJobs } from '../../src/stats/drop.js';
import { DIFFICULTIES, isWrongBucket, playPool, undecided } from '../support/pool-world.js';

const COMPLIANCE = { kind: 'compliance', maxRuns: 30 };
const [PRESENT, HIDDEN] = ['present', 'hidden'].map((arm) => ({ arm, depth: 0 }));

function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Runs each of 32 jobs once, for 400 like rules and some that keep the run going. Returns the share that are `wrong`. */
function shareWrong(design, rateOn, wrong) {
  const rules = [
    ...Array(400).fill({ chanceOn: () => 1, rateOn }),
    ...[0.2, 0.2, 0.25, 0.3, 0.35, 0.7, 0.8].map(undecided),
  ];
  const { verdicts, trueRate, history } = playPool({
    ...{ rules, jobs: 32, random: seeded(1) },
    design: { ...design, maxRuns: 32, poolMaxRuns: 0 },
  });
  expect(new Set(history(design.kind === 'compare' ? { arm: 'after', depth: 0 } : PRESENT).jobs).size).toBe(32);
  return verdicts.slice(0, 400).filter((verdict, id) => wrong(verdict, () => trueRate(id))).length / 400;
}

test.each(Object.keys(DIFFICULTIES))('buckets and gates keep their promise on jobs that are %s', (name) => {
  const spread = (mean) => DIFFICULTIES[name](mean, 32);
  expect(shareWrong(COMPLIANCE, spread(0.799), (verdict, rate) => isWrongBucket(verdict, rate()))).toBeLessThan(0.05);
  const gate = { kind: 'check', minCompliance: 0.8 };
  expect(shareWrong(gate, spread(0.699), ({ gate }) => gate === 'pass')).toBeLessThan(0.05);
});

test('arms that were alike on the first jobs are not called alike once later jobs tell them apart', () => {
  const lateGap = (gap, arm) => (job, series) => (series.arm === arm && job >= 16 ? 1 - 2 * gap : 1);
  expect(shareWrong(COMPLIANCE, lateGap(0.2, 'hidden'), ({ effect }) => effect === 'redundant')).toBeLessThan(0.05);
  const isUnchanged = ({ change }) => change === 'unchanged';
  expect(shareWrong({ kind: 'compare' }, lateGap(0.35, 'after'), isUnchanged)).toBeLessThan(0.05);
});

test('jobs that get harder are not taken for decay', () => {
  const design = { kind: 'decay', depths: [0, 50_000] };
  expect(shareWrong(design, DIFFICULTIES['hard first'](0.8, 32), ({ decays }) => decays)).toBeLessThan(0.05);
});

test.each([false, true])('a rule that one job in twenty exercises is settled (jobs say nothing: %s)', (isBlind) => {
  const rules = [{ chanceOn: (job) => (job === 17 ? 1 : 0), rateOn: () => 1 }];
  const { verdicts } = playPool({ design: COMPLIANCE, rules, jobs: 20, random: seeded(2), isBlind });
  expect(verdicts).toMatchObject([{ bucket: 'high', settled: true }]);
});

test('whether a trial passed has no say in the next job', () => {
  const jobsAt = (rate) => {
    const rules = [2, 3, 5].map((every) => ({ chanceOn: (job) => (job % every ? 0 : 1), rateOn: () => rate }));
    const { history } = playPool({ design: COMPLIANCE, rules, jobs: 20, random: seeded(3), isBlind: true });
    return history(PRESENT).jobs.slice(0, 16);
  };
  expect(jobsAt(1)).toEqual(jobsAt(0.5));
});

test('the hidden arm stops after its opening for a rule that needs better words whatever its effect', () => {
  const rules = [{ chanceOn: () => 1, rateOn: (job) => (job % 4 === 3 ? 0 : 1) }];
  const { history } = playPool({ design: COMPLIANCE, rules, jobs: 40, random: seeded(4) });
  expect(history(PRESENT).ordered.length).toBeGreaterThan(20);
  expect(history(HIDDEN).ordered.length).toBeLessThanOrEqual(12);
});

test('a run that chose harder jobs than the one before it has not dropped', () => {
  const [passes, failures] = ['1'.repeat(30), '0'.repeat(30)];
  const before = { passed: 30, failed: 1, byJob: { easy: passes, hard: '0' } };
  expect(isRealDrop(...onSameJobs(before, { passed: 1, failed: 30, byJob: { easy: '1', hard: failures } }))).toBe(
    false,
  );
  expect(isRealDrop(...onSameJobs(before, { passed: 0, failed: 30, byJob: { other: failures } }))).toBe(false);
  expect(isRealDrop(...onSameJobs(before, { passed: 0, failed: 30, byJob: { easy: failures } }))).toBe(true);
});
