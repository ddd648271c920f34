import type { Count } from './count.js';
import { showsGap } from './gap.js';

/** Runs that stop as soon as they look good or bad differ more than chance alone would have them. */
const STOPPING_PENALTY = 5;

/**
 * Whether a rate fell between two runs by more than noise. Where nothing changed, the chance that any of the
 * `comparisons` says so is at most 5%. `fixed` says that both runs had their number of trials set beforehand.
 */
export function isRealDrop(
  before: Count,
  after: Count,
  { comparisons = 1, fixed = false }: { comparisons?: number; fixed?: boolean } = {},
): boolean {
  const risk = 0.05 / Math.max(1, comparisons) / (fixed ? 1 : STOPPING_PENALTY);
  return showsGap(before, after, 0, risk);
}
