import type { RuleLocation } from '../instructions/types.js';

/** All that an experiment needs besides its cases and results. Plain JSON: plans store it. */
export type Design = Sampling &
  /** `gateMaxRuns` caps the present arm for the gate's need, where that is above `maxRuns`. */
  (
    | { kind: 'compliance'; minCompliance?: number; gateMaxRuns?: number }
    | { kind: 'check'; minCompliance: number }
    /** Under a gate, a rule is padded once its rate at depth 0 reaches `padFrom`. */
    | { kind: 'decay'; depths: number[]; maxDrop?: number; padFrom?: number; padding?: PaddingDesign }
    | { kind: 'tasks'; arms: string[] }
    /** `sections` holds every rule but the one under test, grouped by heading. */
    | { kind: 'ablate'; check: string; sections: RuleLocation[][] }
    /**
     * Without `candidates`: a few trials of the present arm, for failing evidence. With them (arm names): a race, the
     * winner against the present arm on the `heldOut` wordings, then the suite's other checks.
     */
    | {
        kind: 'improve';
        check: string;
        candidates?: string[];
        heldOut?: string[];
        rewrites?: Record<string, string>;
        decays?: boolean;
      }
    /** Arms `before` and `after`. */
    | { kind: 'compare'; edit?: Edit }
  );

export interface Sampling {
  /** Exactly this many trials for each arm and depth. Without it, sampling is adaptive. */
  runs?: number;
  maxRuns: number;
}

export type DesignOf<Kind extends Design['kind']> = Extract<Design, { kind: Kind }>;

/** The caps where the user sets none. `gate` is for `check`, and for `gateMaxRuns`. */
export const DEFAULT_MAX_RUNS = { compliance: 30, gate: 300, decay: 30, duel: 60 } as const;

export const DEFAULT_TASK_RUNS = 3;

export const DEFAULT_MIN_COMPLIANCE = 0.8;

export interface PaddingDesign {
  mode: 'prompt' | 'turns';
  /** `repo`, or the name of the user's file. Without it, the bundled fillers take turns. */
  filler?: string;
}

/** What lies between the arms of a comparison. */
export interface Edit {
  /** The revision that `before` comes from. Without it, `after` is the files with their redundant rules taken out. */
  ref?: string;
  tokens: { before: number; after: number };
  /** The arms hold the same bytes, so that no trial is needed. */
  isEmpty: boolean;
  /** The checks whose rules were taken out. */
  pruned?: string[];
}
