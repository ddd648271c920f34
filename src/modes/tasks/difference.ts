import { probit } from 'simple-statistics';
import { knownMean } from '../../stats/known.js';
import type { MeasuredGap } from './types.js';

/** A stratum holds the values of both sides on one task. */
export type Stratum = [first: number[], second: number[]];

/**
 * Whether the first side is higher, comparing within each task only, so that a side whose hard tasks met outages gains
 * nothing. Successes (0 or 1) get the Cochran-Mantel-Haenszel test; times and costs get the same test on their ranks.
 */
export function differenceOf(all: Stratum[], scale: 'binary' | 'continuous', alpha: number): MeasuredGap {
  const strata = all.filter((sides) => sides.every((side) => side.length > 0));
  let excess = 0;
  let variance = 0;
  for (const [first, second] of strata) {
    const pooled = scale === 'binary' ? [...first, ...second] : ranksOf([...first, ...second]);
    const centre = knownMean(pooled)!;
    const squares = pooled.reduce((sum, value) => sum + (value - centre) ** 2, 0);
    excess += pooled.slice(0, first.length).reduce((sum, value) => sum + value - centre, 0);
    variance += (first.length * second.length * squares) / (pooled.length * (pooled.length - 1));
  }
  const difference = knownMean(strata.map(([first, second]) => knownMean(first)! - knownMean(second)!));
  const shown = Math.abs(excess) - 0.5 > probit(1 - alpha / 2) * Math.sqrt(variance);
  // Ranks and means can disagree, where one slow trial outweighs many quick ones.
  if (!shown || Math.sign(excess) !== Math.sign(difference!)) return { difference, direction: 'tie' };
  return { difference, direction: excess > 0 ? 'higher' : 'lower' };
}

/** Equal values share the mean of their ranks. */
function ranksOf(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = new Map(sorted.map((value, index) => [value, index]));
  const first = new Map(sorted.map((value, index) => [value, index] as const).reverse());
  return values.map((value) => (first.get(value)! + last.get(value)!) / 2);
}
