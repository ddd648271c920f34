import type { Count } from './count.js';
import { showsGap } from './gap.js';

/** Runs that stop adaptively differ more than runs of a fixed size do, so the risk is divided by this. */
const STOPPING_PENALTY = 5;

/**
 * Tells whether a rate fell between two runs by more than noise. If nothing changed, the chance that any of the
 * `comparisons` finds a drop is at most 5%. `fixed` means that both runs had a fixed number of trials.
 */
export function isRealDrop(
  before: Count,
  after: Count,
  { comparisons = 1, fixed = false }: { comparisons?: number; fixed?: boolean } = {},
): boolean {
  const risk = 0.05 / Math.max(1, comparisons) / (fixed ? 1 : STOPPING_PENALTY);
  return showsGap(before, after, 0, risk);
}
