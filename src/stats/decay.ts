import { Boundary } from './boundary.js';
import { judgedIn, rateOf, type Count } from './count.js';
import { LARGE_GAP } from './duel.js';
import { gapScore, showsGap } from './gap.js';
import { trialsWanted, type Decision, type Look } from './sequential.js';

/** Trials without padding are cheap, so each padded trial is compared with this many of them. */
export const SHALLOW_PER_DEEP = 3;

const SCREENING_TRIALS = 9;

/**
 * Tests whether a rule is followed often enough at depth 0 to be worth padding. It is `followed` at an observed rate of
 * `floor` or more, and `failing` once its true rate is shown to be under `ceiling`.
 */
export function screeningTest(floor: number, ceiling: number, risk: number): (looks: Look[]) => Decision<Screening> {
  const low = new Boundary({ side: 'below', rate: ceiling, risk, spread: 2 });
  return (looks) => {
    let answer: Screening = 'open';
    const wanted = trialsWanted(looks, (look) => {
      if (answer === 'failing' && look.onJobs) answer = 'open';
      if (answer !== 'open') return 0;
      if (look.kind === 'interim' && judgedIn(look) < SCREENING_TRIALS) return SCREENING_TRIALS - judgedIn(look);
      if (rateOf(look) >= floor) answer = 'followed';
      else if (low.distance(look) === 0) answer = 'failing';
      return answer === 'open' ? 2 : 0;
    });
    return { answer, wanted };
  };
}

export type Screening = 'followed' | 'failing' | 'open';

/** A look at the padded trials. `shallow` counts the unpadded trials that they are compared with. */
export interface DepthLook extends Look {
  shallow: Count;
}

export type Drop = { decays: true; at: DepthLook } | { decays: false | null };

const FEWEST_DEEP_TRIALS = 6;
const LOOK_AHEAD = 4;

// The unit tests sum the exact chance of a false alarm with these critical values.
const alarmScore = (deep: number, shallow: number): number =>
  2.5 + 0.5 * Math.log(Math.max(1, deep / 22)) + 0.3 * Math.log(Math.max(1, shallow / 30));
const LAST_LOOK_RISK = 0.025;
const allClearScore = (trials: number): number => (trials <= 7 ? 1.9 : 2.2);
/**
 * Trials may go on for other checks of the case after "no decay" was found. It takes this score to overturn that
 * answer.
 */
const OVERTURN_SCORE = 3.5;

export function settleDrop(looks: Iterable<DepthLook>): Decision<Drop> {
  let answer: Drop = { decays: null };
  const wanted = trialsWanted(looks, (look) => {
    if (answer.decays) return 0;
    const decays =
      answer.decays === false && !look.onJobs ? gapScore(look.shallow, look) >= OVERTURN_SCORE : decaysAt(look);
    answer = decays ? { decays, at: look } : { decays };
    return decays === null ? distance(look) : 0;
  });
  return { answer, wanted };
}

/** Returns true if this look shows a drop, false if it rules out a large drop, and null otherwise. */
export function decaysAt(look: Pick<DepthLook, 'shallow' | 'passed' | 'failed' | 'kind'>): boolean | null {
  const { shallow, kind } = look;
  if (kind === 'only') {
    if (showsGap(shallow, look, 0, 0.05)) return true;
    return showsGap(look, shallow, -LARGE_GAP, 0.05) ? false : null;
  }
  if (kind === 'last' && showsGap(shallow, look, 0, LAST_LOOK_RISK * Math.min(1, (30 / judgedIn(look)) ** 2)))
    return true;
  if (judgedIn(look) < FEWEST_DEEP_TRIALS) return null;
  if (gapScore(shallow, look) >= alarmScore(judgedIn(look), judgedIn(shallow))) return true;
  return gapScore(look, shallow, -LARGE_GAP) >= allClearScore(judgedIn(look)) ? false : null;
}

/** Returns the fewest further padded trials that could decide, if the unpadded count stays as it is. */
function distance({ shallow, passed, failed }: DepthLook): number {
  let trials = Math.max(1, FEWEST_DEEP_TRIALS - passed - failed);
  for (; trials < LOOK_AHEAD; trials++) {
    if (decaysAt({ shallow, passed: passed + trials, failed, kind: 'interim' }) !== null) break;
    if (decaysAt({ shallow, passed, failed: failed + trials, kind: 'interim' }) !== null) break;
  }
  return trials;
}
