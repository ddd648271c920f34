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
  let sum = 0;
  for (let more = 0; more <= failed; more++) sum += chanceOf({ passed: passed + more, failed: failed - more }, rate);
  return sum;
}
