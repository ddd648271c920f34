import { expect, test } from 'vitest';
import { caseOf, experimentOf, run } from '../../experiments/world.js';

const baseline = { kind: 'improve', check: 'rule', maxRuns: 60 };
const design = { ...baseline, candidates: ['a', 'b', 'c'], heldOut: ['Unseen', 'Also unseen'] };
const cases = [caseOf('other', ['far']), caseOf('case', ['near', 'rule'])];
const target = ({ verdicts }) => verdicts.find(({ check }) => check === 'rule');
const onlyB = ({ check, arm }) => (check !== 'rule' || arm === 'b' ? 1 : 0);

test('the baseline runs the present arm until it has failures to show', () => {
  const [failing, passing] = [0, 1].map((rate) => run(experimentOf(baseline, cases), () => rate));
  expect([failing.count({ subject: 'case', arm: 'present' }), failing.trials.length, passing.trials.length]).toEqual([
    4, 4, 12,
  ]);
  expect(target(failing)).toMatchObject({ before: { failed: 4 }, winner: null });
});

test('the winner is confirmed on fresh trials of the held-out wordings, then the other checks are compared', () => {
  const result = run(experimentOf(design, cases), onlyB);
  expect(target(result)).toMatchObject({
    winner: 'b',
    change: 'better',
    before: { rate: 0 },
    after: { rate: 1 },
    regressions: [],
  });
  expect(target(result).after.assigned).toBe(result.count({ arm: 'b', stage: 'confirm' }));
  for (const { stage, prompts } of result.trials)
    expect(prompts).toEqual(stage === 'confirm' ? design.heldOut : undefined);
  expect(result.verdicts.map(({ check, change }) => `${check} ${change}`)).toEqual([
    'far unchanged',
    'rule better',
    'near unchanged',
  ]);
});

test('a rewrite that wins only on the wordings it was tuned to is no winner, and nothing more is spent', () => {
  const result = run(experimentOf(design, cases), (trial) => (trial.prompts ? 0 : onlyB(trial)));
  expect(result.verdicts).toMatchObject([{ finalist: 'b', winner: null, change: 'unchanged' }]);
  expect(result.count({ subject: 'other' })).toBe(0);
});

test('regressions are named, in any case of the suite', () => {
  const result = run(experimentOf(design, cases), ({ check, arm }) => Number((check === 'rule') === (arm === 'b')));
  expect(target(result)).toMatchObject({ winner: 'b', regressions: ['far', 'near'] });
});

test('one candidate needs no race, and level ones do not race to the cap', () => {
  expect(run(experimentOf({ ...design, candidates: ['b'] }, cases), onlyB).count({ stage: 'race' })).toBe(0);
  expect(run(experimentOf(design, cases), () => 1).count({ stage: 'race', arm: 'a' })).toBe(24);
});
