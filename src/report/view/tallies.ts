import type { Tally } from '../../experiments/types.js';
import { judgedIn } from '../../stats/count.js';

export interface LabelledTally {
  /** This is short, such as `present`, `before` or `20k`. */
  label: string;
  tally: Tally;
  /** This is the number of tokens of padding, if there was any. */
  depth?: number;
}

export function wasAnyJudged(results: readonly { rates: LabelledTally[] }[]): boolean {
  return results.some(({ rates }) => rates.some(({ tally }) => judgedIn(tally) > 0));
}
