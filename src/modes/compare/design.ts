import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { RateChange } from '../../stats/duel.js';

/** The arms are called `before` and `after`. */
export interface CompareDesign extends Design {
  edit?: Edit;
}

export interface Edit {
  /** `before` comes from this revision. If it is missing, `after` is the files without their redundant rules. */
  ref?: string;
  tokens: { before: number; after: number };
  /** The arms hold the same bytes, so that no trial is needed. */
  isEmpty: boolean;
  /** These files of skills, hooks, subagents or settings differ. Older runs lack it. */
  config?: string[];
  pruned?: string[];
}

export interface CompareVerdict extends CheckVerdict {
  before: Tally;
  after: Tally;
  change: RateChange;
}
