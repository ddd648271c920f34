import type { Tally } from '../experiments/types.js';
import type { InstructionFile } from '../instructions/types.js';

/** The check or task that a rate belongs to, and the agent that it was measured on. */
export interface Measured {
  agent: string;
  simulated: boolean;
  kind: 'check' | 'task';
  id: string;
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
  checks: { subject: Measured; tally: Tally; conditions: Conditions }[];
}
