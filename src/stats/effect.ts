import { judgedIn, rateOf, type Count } from './count.js';
import { gapScore, showsGap } from './gap.js';
import { trialsWanted, type Decision, type PairedLook } from './sequential.js';

/** How A's rate stands to B's. `close` is within 20 points. */
export type Difference = 'higher' | 'lower' | 'close' | 'unclear';

const CLOSE = 0.2;

/** What a claim needs: a score on the way, or a p-value at the cap (`last`) or after a fixed number of trials. */
interface Bar {
  score: (trials: number) => number;
  last: number;
  only: number;
}

// The scores rise with the number of looks. The tests add up the exact chance of a false claim under these.
const DIFFERS: Bar = { score: (trials) => Math.sqrt(6 + 2.2 * Math.log1p(trials / 8)), last: 0.015, only: 0.025 };
const WITHIN: Bar = {
  score: (trials) => Math.sqrt(3.95 + 3 * Math.log(Math.max(1, trials / 17))),
  last: 0.03,
  only: 0.05,
};

/** The claims that one look supports by itself. */
export function claimsAt({ a, b, kind }: Pick<PairedLook, 'a' | 'b' | 'kind'>): Difference[] {
  const trials = Math.min(judgedIn(a), judgedIn(b));
  const shows = (bar: Bar, first: Count, second: Count, gap: number): boolean => {
    if (!(rateOf(first) - rateOf(second) > gap)) return false;
    if (kind !== 'only' && trials >= 5 && gapScore(first, second, gap) >= bar.score(trials)) return true;
    // The later the cap, the more of the risk has gone on earlier looks.
    const risk = kind === 'only' ? bar.only : bar.last * Math.min(1, 40 / trials);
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
    for (const claim of claimsAt(look)) shown.add(claim);
    // A small but real difference comes first: nobody should delete a rule that helps.
    answer = ORDER.find((claim) => shown.has(claim) && agrees(claim, look.a, look.b)) ?? 'unclear';
    if (answer !== 'unclear') return 0;
    // What an old look asked for is in by now, so its exact distance is not worth working out.
    return look.trials + LOOK_AHEAD <= looks.at(-1)!.trials ? 1 : distance(look);
  });
  return { answer, wanted };
}

const ORDER = ['higher', 'lower', 'close'] as const;

/** Whether the observed rates still say what an earlier look showed. */
export function agrees(difference: Difference, a: Count, b: Count): boolean {
  const gap = rateOf(a) - rateOf(b);
  return { higher: gap > 0, lower: gap < 0, close: Math.abs(gap) < CLOSE, unclear: true }[difference];
}

const LOOK_AHEAD = 4;

/** The fewest further pairs after which the most telling results would support a claim. */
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
