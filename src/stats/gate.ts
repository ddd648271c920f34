import { Boundary } from './boundary.js';
import { rateOf, type Count } from './count.js';
import { fixedInterval } from './interval.js';
import { trialsWanted, type Decision, type Look } from './sequential.js';

export type Gate = 'pass' | 'fail' | 'unmeasured';

/**
 * Returns the two rates that a gate tells apart. They lie 10 points either side of the threshold, or halfway to 0 or 1
 * if that is nearer.
 */
export function gateMargins(threshold: number): { lower: number; upper: number } {
  return { lower: Math.max(threshold - 0.1, threshold / 2), upper: Math.min(threshold + 0.1, (1 + threshold) / 2) };
}

/**
 * Returns a threshold, rounded to whole percent, that a check with these results can be expected to pass. It lies one
 * gate margin under the rate that the check reaches with 95% confidence.
 */
export function supportedThreshold(count: Count): number {
  const [leastRate] = fixedInterval(count, 0.1);
  return Math.round(100 * gateMargins(leastRate).lower) / 100;
}

/**
 * The chance that any check of a good suite fails. The rest of the 5% is for checks that are still unmeasured at the
 * cap.
 */
export const SUITE_RISK = 0.04;

/** `checks` is how many checks the whole gate holds: they share the risk of a false failure. */
export function gateTest(threshold: number, checks: number): (looks: Iterable<Look>) => Decision<Gate> {
  const { lower, upper } = gateMargins(threshold);
  const risk = SUITE_RISK / checks;
  const passing = new Boundary({
    side: 'above',
    rate: lower,
    risk: 0.05,
    reserve: 0.1,
    spread: spreadFor(upper, lower, 0.05),
  });
  const failing = new Boundary({ side: 'below', rate: upper, risk, spread: spreadFor(1 - lower, 1 - upper, risk) });

  return (looks) => {
    let [aboveLower, belowUpper] = [false, false];
    let answer: Gate = 'unmeasured';
    const wanted = trialsWanted(looks, (look) => {
      const toPass = passing.distanceSince(aboveLower, look);
      const toFail = failing.distanceSince(belowUpper, look);
      [aboveLower, belowUpper] = [toPass === 0, toFail === 0];
      // Other checks of the case may keep the trials coming. A decision stands only while the rate agrees with it.
      if (rateOf(look) >= threshold) answer = aboveLower ? 'pass' : 'unmeasured';
      else if (belowUpper) answer = 'fail';
      else answer = look.kind !== 'interim' && passing.distance(look) === 0 ? 'pass' : 'unmeasured';
      return answer === 'unmeasured' ? Math.max(1, Math.min(toPass, toFail)) : 0;
    });
    return { answer, wanted };
  };
}

/** Returns 60% of the contrary results that are expected before a true claim is proved, by Wald's approximation. */
function spreadFor(likely: number, boundary: number, risk: number): number {
  const term = (p: number, q: number): number => (p === 0 ? 0 : p * Math.log(p / q));
  const evidencePerTrial = term(likely, boundary) + term(1 - likely, 1 - boundary);
  return Math.max(0.01, (0.6 * (1 - likely) * -Math.log(risk)) / evidencePerTrial);
}
