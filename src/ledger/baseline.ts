import type { Tally } from '../experiments/types.js';
import type { InstructionFile } from '../instructions/types.js';

/** This names the check or task that a rate belongs to, and the agent that it was measured on. */
export interface Measured {
  agent: string;
  simulated: boolean;
  kind: 'check' | 'task';
  id: string;
}

export interface Conditions {
  /** This is the model that the agent reported, or else the one that was asked for. */
  model: string | null;
  version: string | null;
  settings: string;
  /** This is a hash of the task, or of the case with this check alone. */
  definition: string;
  code?: string;
  /** If true, the number of trials did not depend on their results. */
  fixed: boolean;
}

/** All that a plan needs of an earlier run, so that its reports can be rebuilt once that run is gone. */
export interface Baseline {
  run: string;
  instructions: InstructionFile[];
  checks: { subject: Measured; tally: Tally; conditions: Conditions }[];
}
