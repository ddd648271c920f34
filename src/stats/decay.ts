import { Boundary } from './boundary.js';
import { judgedIn, rateOf, type Count } from './count.js';
import { LARGE_GAP } from './duel.js';
import { gapPValue, gapScore } from './gap.js';
import { trialsWanted, type Decision, type Look } from './sequential.js';

/** Trials without padding are the cheap ones, so each padded trial is set against this many of them. */
export const SHALLOW_PER_DEEP = 3;

const SCREENING_TRIALS = 9;

/**
 * Whether a rule is followed often enough at depth 0 to be worth padding: at an observed rate of `floor` or more. It
 * is `failing` once its true rate is shown to be under `ceiling`.
 */
export function screeningTest(floor: number, ceiling: number, risk: number): (looks: Look[]) => Decision<Screening> {
  const low = new Boundary({ side: 'below', rate: ceiling, risk, spread: 2 });
  return (looks) => {
    let answer: Screening = 'open';
    const wanted = trialsWanted(looks, (look) => {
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

/** A look at the padded trials, with the unpadded ones that they are set against. */
export interface DepthLook extends Look {
  shallow: Count;
}

export type Drop = { decays: true; at: DepthLook } | { decays: false | null };

const FEWEST_DEEP_TRIALS = 5;

/** test/stats/decay.test.ts adds up the exact chance of a false alarm under these. */
const alarmScore = (trials: number): number => 2.2 + 0.3 * Math.log(Math.max(1, trials / 30));
const LAST_LOOK_RISK = 0.025;
const ALL_CLEAR_SCORE = 1.5;
/** Other checks of the case may keep the trials coming after an all-clear. It takes this much to overturn one. */
const OVERTURN_SCORE = 3.3;

export function settleDrop(looks: Iterable<DepthLook>): Decision<Drop> {
  let answer: Drop = { decays: null };
  const wanted = trialsWanted(looks, (look) => {
    if (answer.decays) return 0;
    if (look.kind === 'interim' && judgedIn(look) < FEWEST_DEEP_TRIALS) return FEWEST_DEEP_TRIALS - judgedIn(look);
    const alarm = answer.decays === false ? correctedScore(look) >= OVERTURN_SCORE : showsDrop(look);
    if (alarm) answer = { decays: true, at: look };
    else if (showsNoLargeDrop(look)) answer = { decays: false };
    return answer.decays === null ? 1 : 0;
  });
  return { answer, wanted };
}

export function showsDrop(look: DepthLook): boolean {
  if (look.kind !== 'only' && correctedScore(look) >= alarmScore(judgedIn(look))) return true;
  return look.kind !== 'interim' && gapPValue(look.shallow, look) <= (look.kind === 'only' ? 0.05 : LAST_LOOK_RISK);
}

export function showsNoLargeDrop(look: DepthLook): boolean {
  if (look.kind === 'only') return gapPValue(look, look.shallow, -LARGE_GAP) <= 0.05;
  return gapScore(look, look.shallow, -LARGE_GAP) >= ALL_CLEAR_SCORE;
}

/** With so few padded trials, one failure weighs too much unless a part of it is forgiven. */
function correctedScore({ shallow, passed, failed }: DepthLook): number {
  const forgiven = Math.min(failed, 0.25);
  return gapScore(shallow, { passed: passed + forgiven, failed: failed - forgiven });
}
