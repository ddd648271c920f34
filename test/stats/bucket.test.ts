import { expect, test } from 'vitest';
import { bucketOf, cuttableInterval, cutToBucket, isSettled, settleBucket } from '../../src/stats/bucket.js';
import { anytimeInterval, fixedInterval } from '../../src/stats/interval.js';
import { chanceThat, oneArmChances, steps } from './exact.js';

const RATES = [...steps(0.01, 0.99, 49), 0.3999, 0.5999, 0.6001, 0.7999, 0.8001];
const WRONG = {
  high: (p) => p < 0.8,
  medium: (p) => p < 0.6,
  low: (p) => p < 0.4 || p > 0.8,
  'very-low': (p) => p > 0.6,
};

function shownAt(look, intervalOf) {
  const bucket = bucketOf(look);
  const settled = isSettled(bucket, settleBucket([look]).answer);
  return { bucket, settled, interval: settled ? cutToBucket(intervalOf(look), bucket) : intervalOf(look) };
}

test.each([8, 30, 150])('with a cap of %d, a settled bucket and the interval keep within their risk', (cap) => {
  const chancesAt = oneArmChances(cap, (look) => {
    const shown = shownAt(look, anytimeInterval);
    return shown.settled || look.kind === 'last' ? JSON.stringify(shown) : undefined;
  });
  for (const rate of RATES) {
    const ends = Object.entries(chancesAt(rate)).map(([shown, chance]) => ({ ...JSON.parse(shown), chance }));
    const total = (holds) => ends.filter(holds).reduce((sum, { chance }) => sum + chance, 0);
    expect(total(() => true)).toBeCloseTo(1, 5);
    expect(total(({ bucket, settled }) => settled && WRONG[bucket](rate))).toBeLessThanOrEqual(0.05);
    expect(
      total(({ interval }) => rate < interval[0] || rate > interval[1]),
      `at ${rate}`,
    ).toBeLessThanOrEqual(0.05);
  }
});

test.each([1, 4, 5, 9, 14, 20, 27, 40, 63])('so they do after %d fixed trials', (trials) => {
  const shown = Array.from({ length: trials + 1 }, (_, passed) =>
    shownAt({ passed, failed: trials - passed, trials, unjudged: 0, kind: 'only' }, cuttableInterval),
  );
  for (const rate of RATES) {
    const chance = (holds) => chanceThat(trials, rate, ({ passed }) => holds(shown[passed]));
    expect(chance(({ bucket, settled }) => settled && WRONG[bucket](rate))).toBeLessThanOrEqual(0.05);
    expect(chance(({ interval }) => rate < interval[0] || rate > interval[1])).toBeLessThanOrEqual(0.05);
  }
});

test('intervals match their closed forms where every trial passed', () => {
  expect(fixedInterval({ passed: 10, failed: 0 })).toEqual([expect.closeTo(0.025 ** 0.1, 5), 1]);
  expect(anytimeInterval({ passed: 0, failed: 10 })).toEqual([0, expect.closeTo(1 - (0.05 / 11) ** 0.1, 5)]);
});

test('the anytime interval holds even for someone who stops as soon as it misses', () => {
  for (const rate of [0.1, 0.5, 0.8]) {
    const misses = (look) =>
      anytimeInterval(look)[0] > rate || anytimeInterval(look)[1] < rate ? 'missed' : undefined;
    expect(oneArmChances(120, misses)(rate).missed).toBeLessThanOrEqual(0.05);
  }
});
