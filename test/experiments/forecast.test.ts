import { expect, test } from 'vitest';
import { forecastTrials } from '../../src/experiments/forecast.js';
import { caseOf, experimentOf, historyOf, observations, run } from './world.js';
import { modeOf } from '../support/modes.js';

const compliance = experimentOf({ kind: 'compliance', maxRuns: 30 });

const forecast = (experiment, histories) => forecastTrials(modeOf(experiment.design), experiment, histories);

test('is exact for a fixed number of runs, less those that are in', () => {
  const experiment = experimentOf({ kind: 'decay', depths: [5000], runs: 4, maxRuns: 30 });
  const at = (depth, count) => ({ agent: 'agent', subject: 'case', depth, low: count, expected: count, high: count });
  expect(forecast(experiment)).toEqual([at(0, 4), at(5000, 4)]);
  expect(forecast(experiment, [historyOf({ present: { ordered: observations('PPP') } })])).toEqual([
    at(0, 1),
    at(5000, 1),
  ]);
});

test('spans an easy case and one that runs to the cap', () => {
  expect(forecast(compliance)).toMatchObject([{ low: 20, high: 60 }]);
});

test('narrows as results come in, and is empty at the end', () => {
  const late = historyOf({
    present: { ordered: observations('P'.repeat(14)) },
    hidden: { ordered: observations('FFFFF') },
  });
  expect(forecast(compliance, [late])[0].expected).toBeLessThan(8);
  expect(forecast(compliance, run(compliance, () => 0.7).histories)).toEqual([]);
});

test("allows for ablation's search, and for the checks that follow an improvement", () => {
  const sections = Array.from({ length: 16 }, (_, line) => [{ line }]);
  expect(forecast(experimentOf({ kind: 'ablate', check: 'rule', sections, maxRuns: 60 }))[0].high).toBeGreaterThan(90);
  const improve = { kind: 'improve', check: 'rule', candidates: ['a', 'b'], maxRuns: 60 };
  const [other] = forecast(experimentOf(improve, [caseOf('other', ['far']), caseOf('case', ['rule'])]));
  expect(other).toMatchObject({ subject: 'other', low: 0 });
  expect(other.high).toBeGreaterThan(15);
});
