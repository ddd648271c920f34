import type { Count } from './count.js';

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let k = logFactorials.length; k <= n; k++) logFactorials.push(logFactorials[k - 1]! + Math.log(k));
  return logFactorials[n]!;
}

/** The log chance of one sequence with this count, at a known rate. */
export function logLikelihood({ passed, failed }: Count, rate: number): number {
  return (passed && passed * Math.log(rate)) + (failed && failed * Math.log1p(-rate));
}

/** The same, averaged over all rates from 0 to 1. */
export function logMeanLikelihood({ passed, failed }: Count): number {
  return logFactorial(passed) + logFactorial(failed) - logFactorial(passed + failed + 1);
}

/** The chance of exactly this count. */
export function chanceOf(count: Count, rate: number): number {
  return Math.exp(logLikelihood(count, rate) - logMeanLikelihood(count)) / (count.passed + count.failed + 1);
}

/** The chance of at least this many passes in as many trials. */
export function chanceOfAtLeast({ passed, failed }: Count, rate: number): number {
  if (passed === 0 || rate === 1) return 1;
  if (passed < (passed + failed) * rate)
    return 1 - chanceOfAtLeast({ passed: failed + 1, failed: passed - 1 }, 1 - rate);
  // From here on the terms only shrink.
  let sum = 0;
  for (let more = 0, term = chanceOf({ passed, failed }, rate); term > sum * 1e-12; more++) {
    sum += term;
    term *= ((failed - more) / (passed + more + 1)) * (rate / (1 - rate));
  }
  return sum;
}
