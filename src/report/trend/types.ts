import type { Tally } from '../../experiments/types.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Conditions, Measured } from '../../ledger/baseline.js';

/** `trend --json` prints this document. */
export interface Trend {
  format: 1;
  /** The oldest run comes first. */
  runs: string[];
  /** Series that dropped in their last run come first, then those that dropped earlier. Ties go by the last rate. */
  series: TrendSeries[];
  skipped: { run: string; reason: string }[];
}

export interface TrendSeries extends Measured {
  /** A rule may be reworded, so its text comes from the newest run. */
  rule?: string;
  points: TrendPoint[];
  drops: Drop[];
}

export interface TrendPoint {
  run: string;
  createdAt: string;
  tally: Tally;
}

export interface Drop {
  from: TrendPoint;
  to: TrendPoint;
  changes: RunChange[];
}

export interface RunChange {
  what: 'instructions' | 'model' | 'version' | 'settings' | 'case' | 'task' | 'code';
  text: string;
  /** Only a change of the instructions has a patch. */
  patch?: string;
}

/** A measurement is what one run found for one check or task. */
export interface Measurement {
  subject: Measured;
  rule?: string;
  point: TrendPoint;
  conditions: Conditions;
  instructions: InstructionFile[];
}
