import type { Tally } from '../../experiments/types.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Conditions, Measured } from '../../ledger/baseline.js';

/** The document of `trend --json`. */
export interface Trend {
  format: 1;
  /** The runs that were followed, oldest first. */
  runs: string[];
  /** Those that dropped in their last run first, then those that dropped before, then by their last rate. */
  series: TrendSeries[];
  skipped: { run: string; reason: string }[];
}

export interface TrendSeries extends Measured {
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
  /** For `instructions`. */
  patch?: string;
}

/** What one run measured of one check or task. */
export interface Measurement {
  subject: Measured;
  point: TrendPoint;
  conditions: Conditions;
  instructions: InstructionFile[];
}
