import { expect, test } from 'vitest';
import { caseOf, experimentOf, run } from '../../experiments/world.js';

const design = { kind: 'compare', maxRuns: 60 };

test('each check is better, worse or unchanged', () => {
  const rates = { up: [0.1, 0.95], down: [0.95, 0.1], same: [1, 1] };
  const cases = [caseOf('case', Object.keys(rates))];
  const { verdicts } = run(experimentOf(design, cases), ({ check, arm }) => rates[check][arm === 'before' ? 0 : 1]);
  expect(verdicts.map(({ change }) => change)).toEqual(['better', 'worse', 'unchanged']);
});

test('five fixed runs show a total loss, but not that nothing changed', () => {
  const fixed = experimentOf({ ...design, runs: 5 });
  expect(run(fixed, ({ arm }) => Number(arm === 'before')).verdict.change).toBe('worse');
  expect(run(fixed, () => 1).verdict.change).toBe('unclear');
});

test('a check that the arms exercise on different trials is still compared', () => {
  const behave = ({ arm, slot }) => (slot % 3 === Number(arm === 'before') ? 'notExercised' : Number(arm === 'before'));
  expect(run(experimentOf(design), behave).verdict.change).toBe('worse');
});
