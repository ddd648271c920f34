import type { Tally } from '../../experiments/types.js';
import { judgedIn } from '../../stats/count.js';

export interface LabelledTally {
  /** A label is short, such as `present`, `before` or `20k`. */
  label: string;
  tally: Tally;
  /** This is the number of tokens of padding, if there was any. */
  depth?: number;
  /** The CLI compacted this many of the trials. */
  compacted?: number;
  /** The trials went on from a summary of that many tokens, so they were not at that depth. */
  isSummarised?: boolean;
}

const ARM_NAMES = new Map([
  ['present', 'with the file'],
  ['hidden', 'without the file'],
]);

/** Says which instructions the trials of an arm had. */
export function armName(label: string): string {
  return ARM_NAMES.get(label) ?? label;
}

/** Names a rate within a sentence, as in `without the file` or `at 20k tokens`. */
export function conditionText({ label, depth, isSummarised }: LabelledTally): string {
  if (depth === undefined) return armName(label);
  if (isSummarised) return `after compacting ${label} tokens`;
  return depth === 0 ? 'in a new conversation' : `at ${label} tokens`;
}

export function wasAnyJudged(results: readonly { rates: LabelledTally[] }[]): boolean {
  return results.some(({ rates }) => rates.some(({ tally }) => judgedIn(tally) > 0));
}
