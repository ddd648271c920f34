import { expect, test } from 'vitest';
import { decaysAt, SHALLOW_PER_DEEP } from '../../src/stats/decay.js';
import { steps, stoppingChances } from './exact.js';

const chancesUnder = (cap) =>
  stoppingChances(
    Array.from({ length: cap }, (_, index) => [Math.min(cap, SHALLOW_PER_DEEP * (index + 1)), index + 1]),
    (shallow, deep, isLast) => decaysAt({ shallow, ...deep, kind: isLast ? 'last' : 'interim' }) ?? undefined,
  );

test.each([6, 10, 20, 30, 60, 150])('false alarms keep within their risk at any rate with a cap of %d', (cap) => {
  const chancesAt = chancesUnder(cap);
  // The rest of 5% is for an all-clear that later trials overturn.
  for (const rate of steps(0.3, 0.98, 17))
    expect(chancesAt(rate, rate).true ?? 0, `at ${rate}`).toBeLessThanOrEqual(0.047);
});

test('a fall from 0.9 to 0.55 is mostly found, and seldom given the all-clear', () => {
  const chances = chancesUnder(30)(0.9, 0.55);
  expect(chances.true).toBeGreaterThan(0.85);
  expect(chances.false).toBeLessThan(0.08);
});
