import { sum } from 'simple-statistics';
import { type Count, judgedIn } from './count.js';

/** This is the weight, in pairs of trials, of the starting assumption that the trials of a cluster always agree. */
const CAUTION = 2;

/**
 * Returns a count of independent trials that says as much as these clusters do, by Kish's design effect. The trials of
 * a cluster count as one, until they are seen to disagree about as often as independent trials would.
 */
export function effectiveCount(clusters: readonly Count[]): Count {
  const sizes = clusters.map(judgedIn);
  const trials = sum(sizes);
  if (trials === 0) return { passed: 0, failed: 0 };
  const rate = sum(clusters.map(({ passed }) => passed)) / trials;
  const orderedPairs = sum(sizes.map((size) => size * (size - 1)));
  const disagreeing = sum(clusters.map(({ passed, failed }) => passed * failed));
  const correlation = Math.max(0, 1 - disagreeing / (orderedPairs * rate * (1 - rate) + CAUTION));
  const effective = Math.round(trials / (1 + (correlation * orderedPairs) / trials));
  const passed = Math.round(rate * effective);
  return { passed, failed: effective - passed };
}
