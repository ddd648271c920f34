import type { Tally } from '../../experiments/types.js';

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
