import { probit } from 'simple-statistics';
import { Bet } from './bet.js';
import { rateOf } from './count.js';
import { gateMargins, SUITE_RISK, type Gate } from './gate.js';
import { trialsWanted, type Decision, type PairedLook } from './sequential.js';

/** A change that nobody would call small. */
export const LARGE_GAP = 0.35;

export type RateChange = 'better' | 'worse' | 'unchanged' | 'unclear';

/**
 * Tests how the rate changes from A to B. The `checks` of a suite share the risk of a false `worse`, and that of a
 * false `better`.
 */
export function settleChange(looks: Iterable<PairedLook>, checks: number): Decision<RateChange> {
  const differing = { gap: 0, risk: 0.05 / checks, reserve: 0.5 };
  const worse = new Bet({ ...differing, side: 'above', likely: LARGE_GAP });
  const better = new Bet({ ...differing, side: 'below', likely: -LARGE_GAP });
  const level = { likely: 0, risk: 0.05, reserve: 0 };
  const noLoss = new Bet({ ...level, side: 'below', gap: LARGE_GAP });
  const noGain = new Bet({ ...level, side: 'above', gap: -LARGE_GAP });

  let answer: RateChange = 'unclear';
  const wanted = trialsWanted(looks, (look) => {
    const [toWorse, toBetter] = [worse.distance(look), better.distance(look)];
    const toLevel = Math.max(noLoss.distance(look), noGain.distance(look));
    const loss = rateOf(look.a) - rateOf(look.b);
    if (toWorse === 0 && loss > 0) answer = 'worse';
    else if (toBetter === 0 && loss < 0) answer = 'better';
    else answer = toLevel === 0 && Math.abs(loss) < LARGE_GAP ? 'unchanged' : 'unclear';
    return answer === 'unclear' ? Math.max(1, Math.min(toWorse, toBetter, toLevel)) : 0;
  });
  return { answer, wanted };
}

export type Lead = { result: 'ahead' | 'level'; at: PairedLook } | { result: 'unclear' };

/**
 * Tests whether A is `ahead` of B, or `level`, which means not ahead by as much as `gap`. The first answer is final,
 * because it decides which trials come next.
 */
export function settleLead(looks: Iterable<PairedLook>, { risk, gap }: { risk: number; gap: number }): Decision<Lead> {
  const ahead = new Bet({ side: 'above', gap: 0, likely: LARGE_GAP, risk, reserve: 0.2 });
  const level = new Bet({ side: 'below', gap, likely: 0, risk: 0.05, reserve: 0.1 });
  let answer: Lead = { result: 'unclear' };
  const wanted = trialsWanted(looks, (look) => {
    if (answer.result !== 'unclear') return 0;
    const [toAhead, toLevel] = [ahead.distance(look), level.distance(look)];
    if (toAhead === 0 || toLevel === 0) answer = { result: toAhead === 0 ? 'ahead' : 'level', at: look };
    return Math.min(toAhead, toLevel);
  });
  return { answer, wanted };
}

/** Most of the risk of a false pass is kept for the cap, so that a good suite does not end unmeasured. */
const DROP_PASS = { risk: 0.05, reserve: 0.6 };

/**
 * Returns how many pairs a gate on a drop must be allowed. A good suite then ends unmeasured with a chance of at most
 * 5% minus `SUITE_RISK`. It assumes the worst case: rates near a half, where a pair's difference has a variance of 0.5.
 */
export function dropGateCap(maxDrop: number, checks: number): number {
  const { lower, upper } = gateMargins(maxDrop);
  const unmeasuredRisk = (0.05 - SUITE_RISK) / Math.max(1, checks);
  const standardErrors = probit(1 - DROP_PASS.risk * DROP_PASS.reserve) + probit(1 - unmeasuredRisk);
  return 10 * Math.ceil((0.5 * (standardErrors / (upper - lower)) ** 2) / 10);
}

/** A gate on the drop from A to B, with the margins and risks of a gate on a rate. */
export function settleDropGate(looks: Iterable<PairedLook>, maxDrop: number, checks: number): Decision<Gate> {
  const { lower, upper } = gateMargins(maxDrop);
  const passing = new Bet({ side: 'below', gap: upper, likely: lower / 2, ...DROP_PASS });
  const failing = new Bet({ side: 'above', gap: lower, likely: upper, risk: SUITE_RISK / checks, reserve: 0.25 });
  let answer: Gate = 'unmeasured';
  const wanted = trialsWanted(looks, (look) => {
    const [toPass, toFail] = [passing.distance(look), failing.distance(look)];
    const drop = rateOf(look.a) - rateOf(look.b);
    if (toFail === 0 && drop > maxDrop) answer = 'fail';
    else answer = toPass === 0 && drop < upper ? 'pass' : 'unmeasured';
    return answer === 'unmeasured' ? Math.max(1, Math.min(toPass, toFail)) : 0;
  });
  return { answer, wanted };
}
