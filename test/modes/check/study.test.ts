import { expect, test } from 'vitest';
import { refuseHopelessGate } from '../../../src/experiments/gate-power.js';
import { caseOf, experimentOf, historyOf, observations, run } from '../../experiments/world.js';
import { modeOf, studiesOf } from '../../support/modes.js';

const design = { kind: 'check', minCompliance: 0.8, maxRuns: 300 };
const judge = (letters, more = {}, unordered = '') =>
  studiesOf(experimentOf({ ...design, ...more }))[0].conclude(
    historyOf({ present: { ordered: observations(letters), unordered: observations(unordered) } }),
  )[0].gate;

test('runs only the present arm, and only as long as the gate needs', () => {
  const [good, bad] = [1, 0].map((rate) => run(experimentOf(design), () => rate));
  expect([good.verdict.gate, good.trials.length, good.count({ arm: 'present' })]).toEqual(['pass', 11, 11]);
  expect([bad.verdict.gate, bad.trials.length]).toEqual(['fail', 3]);
});

test('five passes out of five are unmeasured at 0.8, and pass at 0.5', () => {
  expect([judge('PPPPP'), judge('PPPPP', { runs: 5 })]).toEqual(['unmeasured', 'unmeasured']);
  expect(judge('PPPPP', { runs: 5, minCompliance: 0.5 })).toBe('pass');
});

test('a fixed run that was cut short is held to the sequential standard', () => {
  expect([judge('P'.repeat(9), { runs: 9 }), judge('P'.repeat(9), { runs: 20 })]).toEqual(['pass', 'unmeasured']);
});

test('at threshold 1 a single failure fails, however late', () => {
  expect([judge('P'.repeat(40), { minCompliance: 1 }), judge(`${'P'.repeat(40)}F`, { minCompliance: 1 })]).toEqual([
    'pass',
    'fail',
  ]);
});

test('a pass does not outlive a rate that falls below the threshold', () => {
  expect(judge(`${'P'.repeat(12)}FFFF`)).toBe('unmeasured');
});

test('is never green where fewer than half the trials were judged', () => {
  expect([judge('NNP'.repeat(20)), judge('P'.repeat(20), {}, 'O'.repeat(21))]).toEqual(['unmeasured', 'unmeasured']);
});

test("a check's own threshold wins, and 0 is a free pass", () => {
  const cases = [
    caseOf('lax', [{ id: 'a', minCompliance: 0.2 }]),
    caseOf('strict', ['b']),
    caseOf('exempt', [{ id: 'c', minCompliance: 0 }]),
  ];
  const { verdicts, count } = run(experimentOf(design, cases), ({ slot }) => (slot % 2 ? 'failed' : 'passed'));
  expect(verdicts.map(({ gate, threshold }) => [gate, threshold])).toEqual([
    ['pass', 0.2],
    ['fail', 0.8],
    ['pass', 0],
  ]);
  expect(count({ subject: 'exempt' })).toBe(0);
  expect(run(experimentOf({ ...design, minCompliance: 0 }), () => 0)).toMatchObject({
    trials: [],
    verdict: { gate: 'pass' },
  });
});

test('more agents make a failure harder to show, since they share the risk', () => {
  const agents = Array.from({ length: 30 }, (_, index) => `agent${index}`);
  const [alone, many] = [['agent'], agents].map((list) =>
    run(experimentOf(design, undefined, { agents: list }), () => 0),
  );
  expect(many.verdict.present.assigned).toBeGreaterThan(alone.verdict.present.assigned);
});

test('a stored compliance run can be judged at any threshold', () => {
  const { histories } = run(experimentOf({ kind: 'compliance', maxRuns: 30 }), ({ arm }) =>
    arm === 'present' ? 1 : 0,
  );
  const at = (minCompliance) => studiesOf(experimentOf({ ...design, minCompliance }))[0].conclude(histories[0])[0].gate;
  expect([at(0.5), at(0.8), at(1)]).toEqual(['pass', 'pass', 'unmeasured']);
});

test('a gate that could never pass is refused, with the number that would do', () => {
  const refusal = (more, maxCalls) => () =>
    refuseHopelessGate(modeOf({ ...design, ...more }), experimentOf({ ...design, ...more }), maxCalls);
  expect(refusal({ runs: 8 })).toThrow(/--runs 8 .*"rule"[^]*--runs 9 or more/);
  expect(refusal({ maxRuns: 4 })).toThrow(/--max-runs 9 or more/);
  expect(refusal({}, 10)).toThrow(/--max-calls 11 or more/);
  expect(refusal({ kind: 'compliance', runs: 5 })).toThrow(/--runs 9/);
  expect(refusal({ kind: 'decay', depths: [5000], maxDrop: 0.2, runs: 5 })).toThrow(/--runs 9/);
  for (const fine of [refusal({ runs: 9 }), refusal({}, 11), refusal({ runs: 1, minCompliance: 0 }, 0)])
    expect(fine).not.toThrow();
  expect(() =>
    refuseHopelessGate(modeOf({ kind: 'compliance' }), experimentOf({ kind: 'compliance', maxRuns: 1 }), 1),
  ).not.toThrow();
});

test('says what a gate can tell apart', () => {
  const describeGate = (gated) => modeOf(gated).describeGate(gated);
  expect(describeGate(design)).toMatch(/80%.*90%.*70%/);
  expect(describeGate({ ...design, minCompliance: 0.95 })).toMatch(/97\.5%.*85%/);
  expect(describeGate({ kind: 'decay', maxDrop: 0.2 })).toMatch(/10 points.*30/);
  expect(describeGate({ kind: 'compliance' })).toBeUndefined();
});
