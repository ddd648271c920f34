import { type Count, judgedIn } from './count.js';
import { showsGap } from './gap.js';

/** Runs that stop adaptively differ more than runs of a fixed size do, so the risk is divided by this. */
const STOPPING_PENALTY = 5;

/** For a standing check, this gives each job's judged trials in order, as `1` for a pass and `0` for a failure. */
export interface JobCount extends Count {
  byJob?: Record<string, string>;
}

/** Two runs may have chosen jobs of unequal difficulty, so each job counts only as often as both runs judged it. */
export function onSameJobs(before: JobCount, after: JobCount): [Count, Count] {
  if (!before.byJob || !after.byJob) return [before, after];
  const matched = (own: Record<string, string>, other: Record<string, string>): Count => {
    const marks = Object.keys(own)
      .filter((job) => Object.hasOwn(other, job))
      .flatMap((job) => [...own[job]!.slice(0, other[job]!.length)]);
    const passed = marks.filter((mark) => mark === '1').length;
    return { passed, failed: marks.length - passed };
  };
  return [matched(before.byJob, after.byJob), matched(after.byJob, before.byJob)];
}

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
  return judgedIn(before) > 0 && showsGap(before, after, 0, risk);
}
