import { judgedIn, rateOf, type Count } from './count.js';
import { gapScore, showsGap } from './gap.js';
import { trialsWanted, type Decision, type PairedLook } from './sequential.js';

/** How A's rate compares with B's. `close` means within 20 points. */
export type Difference = 'higher' | 'lower' | 'close' | 'unclear';

const CLOSE = 0.2;

/**
 * A claim needs this `score` at any look, a p-value of at most `last` at the cap, or one of at most `only` after a
 * fixed number of trials.
 */
interface CriticalValues {
  score: (trials: number) => number;
  last: number;
  only: number;
}

// The critical scores rise with the number of looks. The unit tests sum the exact chance of a false claim with these
// values.
const DIFFERS: CriticalValues = {
  score: (trials) => Math.sqrt(6 + 2.2 * Math.log1p(trials / 8)),
  last: 0.015,
  only: 0.025,
};
const WITHIN: CriticalValues = {
  score: (trials) => Math.sqrt(3.95 + 3 * Math.log(Math.max(1, trials / 17))),
  last: 0.03,
  only: 0.05,
};

/** Returns the claims that one look supports, whatever earlier looks showed. */
export function claimsAt({ a, b, kind }: Pick<PairedLook, 'a' | 'b' | 'kind'>): Difference[] {
  const trials = Math.min(judgedIn(a), judgedIn(b));
  const shows = (critical: CriticalValues, first: Count, second: Count, gap: number): boolean => {
    if (!(rateOf(first) - rateOf(second) > gap)) return false;
    if (kind !== 'only' && trials >= 5 && gapScore(first, second, gap) >= critical.score(trials)) return true;
    // With a higher cap, earlier looks have spent more of the risk.
    const risk = kind === 'only' ? critical.only : critical.last * Math.min(1, 40 / trials);
    return kind !== 'interim' && showsGap(first, second, gap, risk);
  };
  const claims: Difference[] = [];
  if (shows(DIFFERS, a, b, 0)) claims.push('higher');
  if (shows(DIFFERS, b, a, 0)) claims.push('lower');
  if (agrees('close', a, b) && shows(WITHIN, a, b, -CLOSE) && shows(WITHIN, b, a, -CLOSE)) claims.push('close');
  return claims;
}

export function settleDifference(looks: readonly PairedLook[]): Decision<Difference> {
  const shown = new Set<Difference>();
  let answer: Difference = 'unclear';
  const wanted = trialsWanted(looks, (look) => {
    if (look.onJobs) shown.delete('close');
    for (const claim of claimsAt(look)) shown.add(claim);
    // A small but real difference is reported before `close`, so that nobody deletes a rule that helps.
    answer = ORDER.find((claim) => shown.has(claim) && agrees(claim, look.a, look.b)) ?? 'unclear';
    if (answer !== 'unclear') return 0;
    // The trials that an old look asked for have been run by now, so their exact number need not be computed.
    return look.trials + LOOK_AHEAD <= looks.at(-1)!.trials ? 1 : distance(look);
  });
  return { answer, wanted };
}

const ORDER = ['higher', 'lower', 'close'] as const;

/** Tells whether the observed rates still agree with what an earlier look showed. */
export function agrees(difference: Difference, a: Count, b: Count): boolean {
  const gap = rateOf(a) - rateOf(b);
  return { higher: gap > 0, lower: gap < 0, close: Math.abs(gap) < CLOSE, unclear: true }[difference];
}

const LOOK_AHEAD = 4;

/** Returns the fewest further pairs that could support a claim, if all their results favoured it. */
function distance({ a, b }: PairedLook): number {
  for (let pairs = 1; pairs < LOOK_AHEAD; pairs++) {
    const passing = (count: Count): Count => ({ passed: count.passed + pairs, failed: count.failed });
    const failing = (count: Count): Count => ({ passed: count.passed, failed: count.failed + pairs });
    const [ahead, behind] = rateOf(a) >= rateOf(b) ? [a, b] : [b, a];
    const agreeing = a.passed + b.passed >= a.failed + b.failed ? passing : failing;
    if (claimsAt({ a: passing(ahead), b: failing(behind), kind: 'interim' }).length > 0) return pairs;
    if (claimsAt({ a: agreeing(a), b: agreeing(b), kind: 'interim' }).length > 0) return pairs;
  }
  return LOOK_AHEAD;
}
