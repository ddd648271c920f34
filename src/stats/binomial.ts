import type { Count } from './count.js';

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let k = logFactorials.length; k <= n; k++) logFactorials.push(logFactorials[k - 1]! + Math.log(k));
  return logFactorials[n]!;
}

/** Returns the log probability of one sequence of results with this count, at a known rate. */
export function logLikelihood({ passed, failed }: Count, rate: number): number {
  return (passed && passed * Math.log(rate)) + (failed && failed * Math.log1p(-rate));
}

/** Returns the log of the probability of one such sequence, averaged over all rates from 0 to 1. */
export function logMeanLikelihood({ passed, failed }: Count): number {
  return logFactorial(passed) + logFactorial(failed) - logFactorial(passed + failed + 1);
}

/** Returns the binomial probability of exactly this count. */
export function chanceOf(count: Count, rate: number): number {
  return Math.exp(logLikelihood(count, rate) - logMeanLikelihood(count)) / (count.passed + count.failed + 1);
}

/** Returns the probability of at least this many passes in the same number of trials. */
export function chanceOfAtLeast({ passed, failed }: Count, rate: number): number {
  if (passed === 0 || rate === 1) return 1;
  if (passed < (passed + failed) * rate)
    return 1 - chanceOfAtLeast({ passed: failed + 1, failed: passed - 1 }, 1 - rate);
  // The terms only shrink from here, so the sum can stop when they no longer matter.
  let sum = 0;
  for (let more = 0, term = chanceOf({ passed, failed }, rate); term > sum * 1e-12; more++) {
    sum += term;
    term *= ((failed - more) / (passed + more + 1)) * (rate / (1 - rate));
  }
  return sum;
}
