import type { Tally } from '../../experiments/types.js';
import type { Level, TaskTrial } from '../../tasks/types.js';

export interface TaskResults {
  results: TaskResult[];
  leaderboard: Leaderboard;
}

export interface TaskResult {
  agent: string;
  task: string;
  level: Level;
  arm: string;
  tally: Tally;
  trials: TaskTrial[];
}

export interface Leaderboard {
  /** Why no ranking is shown. Empty where one is. */
  withheld: string[];
  entries: LeaderboardEntry[];
  tasks: TaskStanding[];
  /** For each agent that ran with and without the instructions. */
  arms: ArmComparison[];
}

export interface LeaderboardEntry extends TaskFigures {
  agent: string;
  arm: string;
  /** 1, plus the number of agents shown to be better in this arm: a difference that may be noise is a tie. */
  rank: number | null;
}

export interface TaskFigures {
  tally: Tally;
  meanScore: number | null;
  /** The mean, over graded trials, of the share of tests that passed. */
  testPassRate: number | null;
  meanSeconds: number | null;
  meanSecondsToSuccess: number | null;
  /** Trials that used up the task's time budget, and the time that they took beyond it. */
  overBudget: { trials: number; seconds: number };
  /** Of the tasks that were repeated, the share whose repeats all ended alike. */
  stability: number | null;
  tokens: number | null;
  cost: number | null;
  meanCost: number | null;
}

export interface TaskStanding {
  task: string;
  level: Level;
  arm: string;
  agents: ({ agent: string; meanSecondsToSuccess: number | null } & Record<TaskTrial['status'], number>)[];
  /** The quickest to succeed, and then all who were not shown to be slower. */
  fastest: string[];
}

/** Present less hidden, as the mean over the tasks that both arms measured. */
export interface ArmComparison {
  agent: string;
  success: Difference;
  seconds: Difference;
  cost: Difference;
}

export interface Difference {
  difference: number | null;
  direction: 'higher' | 'lower' | 'tie';
}
