import type { Design, Tally } from '../../experiments/types.js';

export const DEFAULT_TASK_RUNS = 3;

export interface TasksDesign extends Design {
  arms: string[];
}

export interface TaskVerdict {
  agent: string;
  task: string;
  arm: string;
  tally: Tally;
}
