import type { RuleLocation } from '../instructions/types.js';

/** All that an experiment needs besides its cases and results. Plain JSON: plans store it. */
export type Design = Sampling &
  (
    | { kind: 'compliance'; minCompliance?: number }
    | { kind: 'check'; minCompliance: number }
    | { kind: 'decay'; depths: number[]; maxDrop?: number }
    | { kind: 'tasks'; arms: string[] }
    /** `sections` holds every rule but the one under test, grouped by heading. */
    | { kind: 'ablate'; check: string; sections: RuleLocation[][] }
    | { kind: 'improve'; check: string }
    /** Arms `before` and `after`. */
    | { kind: 'compare' }
  );

export interface Sampling {
  /** Exactly this many trials for each arm and depth. Without it, sampling is adaptive. */
  runs?: number;
  maxRuns: number;
}
