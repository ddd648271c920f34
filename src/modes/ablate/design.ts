import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { RuleLocation } from '../../instructions/types.js';

export interface AblateDesign extends Design {
  check: string;
  /** This holds every rule except the one under test, grouped by heading. */
  sections: RuleLocation[][];
}

export interface AblateVerdict extends CheckVerdict {
  cause: 'conflict' | 'wording' | 'unclear';
  conflicts: RuleLocation[];
  present: Tally;
  alone: Tally;
}
