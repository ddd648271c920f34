import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { RunChange } from '../../report/trend/types.js';
import type { Gate } from '../../stats/gate.js';

export interface CheckDesign extends Design {
  minCompliance: number;
}

export interface GateVerdict extends CheckVerdict {
  present: Tally;
  gate: Gate;
  threshold: number;
  /** This is set only if both this run and its baseline measured the check. */
  baseline?: { run: string; tally: Tally; dropped: boolean; changes: RunChange[] };
}
