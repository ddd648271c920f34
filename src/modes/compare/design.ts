import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { Change } from '../../stats/duel.js';

/** The arms are called `before` and `after`. */
export interface CompareDesign extends Design {
  edit?: Edit;
}

/** The difference between the two arms. */
export interface Edit {
  /** The revision that `before` comes from. Without it, `after` is the files with their redundant rules taken out. */
  ref?: string;
  tokens: { before: number; after: number };
  /** The arms hold the same bytes, so that no trial is needed. */
  isEmpty: boolean;
  /** The checks whose rules were taken out. */
  pruned?: string[];
}

export interface CompareVerdict extends CheckVerdict {
  before: Tally;
  after: Tally;
  change: Change;
}
