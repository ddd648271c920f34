import { expect, test } from 'vitest';
import { gateMargins, supportedThreshold } from '../../src/stats/gate.js';
import { chanceThat, steps } from './exact.js';

test.each([
  [0, 3, 0],
  [1, 2, 0.01],
  [2, 1, 0.07],
  [20, 10, 0.4],
])('%d passes and %d failures support a threshold of %d', (passed, failed, threshold) => {
  expect(supportedThreshold({ passed, failed })).toBe(threshold);
});

test.each([3, 10, 30])(
  'after %d trials, the true rate is seldom under the one that the gate is sure to pass',
  (trials) => {
    for (const rate of steps(0.32, 0.8, 24)) {
      // Half a point is for rounding to whole percent.
      const isTooHigh = (count) => gateMargins(supportedThreshold(count)).upper > rate + 0.005;
      expect(chanceThat(trials, rate, isTooHigh), `at ${rate}`).toBeLessThanOrEqual(0.05);
    }
  },
);
