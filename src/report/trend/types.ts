import type { Tally } from '../../experiments/types.js';
import type { InstructionFile } from '../../instructions/types.js';

/** The document of `trend --json`. */
export interface Trend {
  format: 1;
  /** The runs that were followed, oldest first. */
  runs: string[];
  /** Those that dropped in their last run first, then those that dropped before, then by their last rate. */
  series: TrendSeries[];
  skipped: { run: string; reason: string }[];
}

export interface Subject {
  agent: string;
  simulated: boolean;
  kind: 'check' | 'task';
  id: string;
}

export interface TrendSeries extends Subject {
  points: TrendPoint[];
  drops: Drop[];
}

export interface TrendPoint {
  run: string;
  createdAt: string;
  tally: Tally;
}

export interface Conditions {
  /** As the agent reported it, else as it was asked for. */
  model: string | null;
  version: string | null;
  settings: string;
  /** A hash of the task, or of the case with this check alone. */
  definition: string;
  code?: string;
  /** The number of trials did not depend on their results. */
  fixed: boolean;
}

/** All that a plan needs of an earlier run, so that its reports can be rebuilt once that run is gone. */
export interface Baseline {
  run: string;
  instructions: InstructionFile[];
  checks: { subject: Subject; tally: Tally; conditions: Conditions }[];
}

export interface AgainstBaseline {
  /** Only where both runs measured the check. */
  baseline?: { run: string; tally: Tally; dropped: boolean; changes: Change[] };
}

export interface Drop {
  from: TrendPoint;
  to: TrendPoint;
  changes: Change[];
}

export interface Change {
  what: 'instructions' | 'model' | 'version' | 'settings' | 'case' | 'task' | 'code';
  text: string;
  /** For `instructions`. */
  patch?: string;
}
