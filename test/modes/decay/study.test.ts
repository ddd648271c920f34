import { expect, test } from 'vitest';
import { dropGateDefaults } from '../../../src/modes/decay/study.js';
import { summaryFor } from '../../../src/modes/decay/summaries.js';
import { playOut } from '../../../src/experiments/play-out.js';
import { caseOf, chance, experimentOf, run } from '../../experiments/world.js';
import { studiesOf } from '../../support/modes.js';

const design = { kind: 'decay', depths: [50_000, 5000, 0, 10_000, 20_000], maxRuns: 30 };
const gated = { ...design, maxDrop: 0.2, ...dropGateDefaults(0.2, 1) };
const from = (start, result) => (trial) => (trial.depth >= start ? result : 1);
const assigned = ({ depths }) => depths.map((depth) => depth.assigned);

test('a stable rule gets three trials at the middle depths and few at the deepest', () => {
  const { verdict } = run(experimentOf(design), () => 1);
  expect(verdict).toMatchObject({ decays: false, drop: 0, holdsTo: 50_000, failsAtDepthZero: false });
  expect(verdict.depths.map(({ tokens }) => tokens)).toEqual([0, 5000, 10_000, 20_000, 50_000]);
  expect(assigned(verdict)).toEqual([21, 3, 3, 3, 7]);
  expect(verdict).not.toHaveProperty('gate');
});

test('a drop is traced back to where it starts', () => {
  const { verdict } = run(experimentOf(design), from(20_000, 0));
  expect(verdict).toMatchObject({ decays: true, drop: 1, holdsTo: 10_000 });
  expect(assigned(verdict)).toEqual([18, 3, 10, 10, 6]);
});

test('a rule that fails at depth 0 is not padded', () => {
  const { verdict } = run(experimentOf(design), () => 0);
  expect(verdict).toMatchObject({ decays: null, failsAtDepthZero: true, holdsTo: null });
  expect(assigned(verdict)).toEqual([9, 0, 0, 0, 0]);
});

test('an overflow is not decay and is not tried again; the deepest depth that fits is tested instead', () => {
  const { verdict } = run(experimentOf(design), from(50_000, 'outage'));
  expect(verdict).toMatchObject({ decays: false, holdsTo: 20_000 });
  expect(assigned(verdict).slice(-2)).toEqual([7, 3]);
  expect(run(experimentOf(design), from(5000, 'outage')).verdict).toMatchObject({
    decays: null,
    drop: null,
    holdsTo: 0,
  });
});

test('an agent that does nothing when padded gets no verdict', () => {
  expect(run(experimentOf(gated), from(50_000, 'notExercised')).verdict).toMatchObject({
    decays: null,
    gate: 'unmeasured',
  });
});

test('five fixed runs can show a drop', () => {
  expect(run(experimentOf({ ...design, runs: 5 }), from(50_000, 0)).verdict).toMatchObject({
    decays: true,
    holdsTo: 20_000,
  });
  expect(run(experimentOf({ ...design, runs: 3 }), () => 1).verdict.decays).toBeNull();
});

test.each([
  ['a stable rule', () => 1, 'pass'],
  ['a decaying rule', from(50_000, 0.2), 'fail'],
  ['a rule with nothing to lose', () => 0, 'pass'],
  ['a poor rule that loses all that it has', ({ depth }) => (depth ? 0 : 0.45), 'fail'],
  ['a stable rule whose deepest depth overflows', from(50_000, 'outage'), 'unmeasured'],
])('--max-drop on %s', (_, behave, gate) => {
  expect(run(experimentOf(gated), behave).verdict.gate).toBe(gate);
});

test('an exempt check passes --max-drop, and its decay is still shown', () => {
  const cases = [caseOf('case', [{ id: 'rule', minCompliance: 0 }])];
  expect(run(experimentOf(gated, cases), from(50_000, 0)).verdict).toMatchObject({ decays: true, gate: 'pass' });
});

test.each([
  [0.55, 0.45],
  [0.27, 0.17],
  [0.25, 0.25],
])('by default, --max-drop 0.2 is green 95%% of the time for a rule that goes from %d to %d', (shallow, deep) => {
  const [study] = studiesOf(experimentOf({ ...gated, depths: [50_000] }));
  const gates = Array.from({ length: 400 }, (_, seed) => {
    const observe = ({ depth }, slot) => ({
      rule: chance(seed, depth, slot) < (depth ? deep : shallow) ? 'passed' : 'failed',
    });
    return study.conclude(playOut(study, observe).history)[0].gate;
  });
  expect(gates.filter((gate) => gate !== 'pass').length).toBeLessThanOrEqual(20);
  expect(gates.filter((gate) => gate === 'unmeasured').length).toBeLessThanOrEqual(4);
});

test('a gated plan without padFrom, as 0.1.0 stored it, asks for no more trials than it did then', () => {
  const stored = { ...design, maxDrop: 0.2, maxRuns: 20 };
  expect(assigned(run(experimentOf(stored), ({ slot }) => Number(slot % 4 === 3)).verdict)).toEqual([20, 0, 0, 0, 0]);
});

test('a depth at which the CLI compacts is never said to hold, and the deepest plain one is tested instead', () => {
  const [study] = studiesOf(experimentOf(design));
  const [followed, compacted] = [{ rule: 'passed' }, new Set()];
  const observe = ({ depth }) => (depth < 50_000 ? followed : [...compacted.add({ ...followed })].at(-1));
  const past = ({ depth }) => ({ ordered: [], unordered: [], compacted: depth === 50_000 ? compacted : undefined });
  const [verdict] = study.conclude(playOut(study, observe, { past }).history);
  expect(verdict).toMatchObject({ decays: false, holdsTo: 20_000 });
  expect(verdict.depths.at(-1)).toMatchObject({ assigned: 3, compacted: 3, rate: null, whenCompacted: { passed: 3 } });
});

test.each([
  ['holds', { shallow: 1, kept: 0.65, runs: undefined }, false],
  ['holds', { shallow: 0.85, kept: 0.5, runs: 24 }, false],
  ['decays', { shallow: 0.7, kept: 0.7, runs: undefined }, true],
  ['decays', { shallow: 0.7, kept: 0.7, runs: 24 }, true],
])('where a summary decides all of its trials, few runs falsely say that a rule %s: %j', (_, world, wrong) => {
  const { shallow, kept, runs } = world;
  const [study] = studiesOf(experimentOf({ ...design, runs, depths: [0, 50_000], padding: { mode: 'compact' } }));
  const isWrong = (seed) => {
    const passes = ({ depth }, slot) =>
      depth === 0 ? chance(seed, slot) < shallow : chance(seed, 'summary', summaryFor(slot)) < kept;
    const { history } = playOut(study, (series, slot) => ({ rule: passes(series, slot) ? 'passed' : 'failed' }));
    return study.conclude(history)[0].decays === wrong;
  };
  expect(Array.from({ length: 400 }, (_, seed) => seed).filter(isWrong).length / 400).toBeLessThanOrEqual(0.07);
});

test('a rule that every summary keeps holds, and one that every summary loses decays', () => {
  const compacting = experimentOf({ ...design, depths: [0, 50_000], padding: { mode: 'compact' } });
  const [kept, lost] = [run(compacting, () => 1).verdict, run(compacting, from(50_000, 0)).verdict];
  expect([kept.decays, lost.decays]).toEqual([false, true]);
  expect([assigned(kept), assigned(lost)]).toEqual([
    [21, 7],
    [18, 6],
  ]);
});
