import { chanceOfAtLeast, logLikelihood, logMeanLikelihood } from './binomial.js';
import { rateOf, type Count } from './count.js';

export type Interval = [low: number, high: number];

/** Robbins' confidence sequence contains the true rate 95% of the time, no matter when or why the trials stopped. */
export function anytimeInterval(count: Count): Interval {
  const floor = logMeanLikelihood(count) + Math.log(0.05);
  return intervalOf(count, (side, rate) => logLikelihood(side, rate) >= floor);
}

/** The Clopper-Pearson interval is narrower, but valid only if the number of trials was fixed beforehand. */
export function fixedInterval(count: Count, miss = 0.05): Interval {
  return intervalOf(count, (side, rate) => chanceOfAtLeast(side, rate) >= miss / 2);
}

type Plausible = (count: Count, rate: number) => boolean;

function intervalOf(count: Count, plausible: Plausible): Interval {
  return [lowestRate(count, plausible), 1 - lowestRate({ passed: count.failed, failed: count.passed }, plausible)];
}

function lowestRate(count: Count, plausible: Plausible): number {
  let [low, high] = [0, rateOf(count)];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (plausible(count, middle)) high = middle;
    else low = middle;
  }
  return low;
}
