import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { Bucket } from '../../stats/bucket.js';

export interface ComplianceDesign extends Design {
  minCompliance?: number;
  /** The present arm may go on to this many trials if the gate needs more than `maxRuns`. */
  gateMaxRuns?: number;
}

export type Effect = 'helps' | 'harms' | 'redundant' | 'none' | 'unprovoked' | 'unclear';

export interface ComplianceVerdict extends CheckVerdict {
  present: Tally;
  hidden: Tally;
  bucket: Bucket | null;
  settled: boolean;
  effect: Effect;
  threshold?: number;
  /** The report adds a tally of the present arm for each wording of the case. */
  wordings?: Tally[];
}
