import { Boundary } from './boundary.js';
import { judgedIn, rateOf, type Count } from './count.js';
import { fixedInterval, type Interval } from './interval.js';
import { trialsWanted, type Decision, type Look } from './sequential.js';

export type Bucket = 'high' | 'medium' | 'low' | 'very-low';

/**
 * This is under 5%, because an interval that is cut to a settled bucket can also miss the true rate on its other side.
 */
const RISK = 0.045;
/** The observed bucket may change, and another be settled sooner, so trials are asked for only this far ahead. */
const LOOK_AHEAD = 4;

// The spreads minimise the calls for typical rates. The guarantee holds whatever they are.
const floors = [
  { rate: 0.8, boundary: new Boundary({ side: 'above', rate: 0.8, risk: RISK, spread: 0.5 }) },
  { rate: 0.6, boundary: new Boundary({ side: 'above', rate: 0.6, risk: RISK, spread: 4, from: 2 }) },
  { rate: 0.4, boundary: new Boundary({ side: 'above', rate: 0.4, risk: RISK, spread: 5.4, from: 9 }) },
];
const ceilings = [
  { rate: 0.6, boundary: new Boundary({ side: 'below', rate: 0.6, risk: RISK, spread: 7 }) },
  { rate: 0.8, boundary: new Boundary({ side: 'below', rate: 0.8, risk: RISK, spread: 9, from: 13 }) },
];

/** `from` is the lowest observed rate of a bucket; `within` holds every true rate that is at most 10 points from it. */
const BUCKETS: Record<Bucket, { from: number; within: Interval }> = {
  high: { from: 0.9, within: [0.8, 1] },
  medium: { from: 0.7, within: [0.6, 1] },
  low: { from: 0.5, within: [0.4, 0.8] },
  'very-low': { from: 0, within: [0, 0.6] },
};

/**
 * The answer is the range that the true rate has been shown to lie in. The test ends once that range settles the
 * observed bucket.
 */
export function settleBucket(looks: Iterable<Look>): Decision<Interval> {
  const proved: Interval = [0, 1];
  let shown: Interval = [0, 1];
  const wanted = trialsWanted(looks, (look) => {
    const [floor, ceiling] = judgedIn(look) ? BUCKETS[bucketOf(look)].within : BUCKETS['very-low'].within;
    let needed = 0;
    shown = [0, 1];
    for (const { rate, boundary } of floors) {
      if (rate <= shown[0]) continue;
      const distance = boundary.distanceSince(rate <= proved[0], look);
      if (distance === 0) [shown[0], proved[0]] = [rate, Math.max(rate, proved[0])];
      else if (rate === floor) needed += distance;
    }
    for (const { rate, boundary } of ceilings) {
      if (rate >= shown[1]) continue;
      const distance = boundary.distanceSince(rate >= proved[1], look);
      if (distance === 0) [shown[1], proved[1]] = [rate, Math.min(rate, proved[1])];
      else if (rate === ceiling) needed += distance;
    }
    return Math.min(needed, LOOK_AHEAD);
  });
  return { answer: shown, wanted };
}

export function bucketOf(count: Count): Bucket {
  const rate = rateOf(count);
  return (['high', 'medium', 'low'] as const).find((bucket) => rate >= BUCKETS[bucket].from) ?? 'very-low';
}

export function isSettled(bucket: Bucket, [low, high]: Interval): boolean {
  const [floor, ceiling] = BUCKETS[bucket].within;
  return low >= floor && high <= ceiling;
}

export function cutToBucket([low, high]: Interval, bucket: Bucket): Interval {
  const [floor, ceiling] = BUCKETS[bucket].within;
  return [Math.max(low, floor), Math.min(high, ceiling)];
}

/**
 * Returns an interval for a fixed number of trials that still holds 95% of the time after `cutToBucket`. At rates that
 * the cut could wrongly exclude, it is widened so that it misses only with the rest of the 5%.
 */
export function cuttableInterval(count: Count): Interval {
  const [usual, wide] = [fixedInterval(count), fixedInterval(count, 2 * (0.05 - RISK))];
  return [Math.min(usual[0], Math.max(wide[0], 0.6)), Math.max(usual[1], Math.min(wide[1], 0.8))];
}
