import type { Tally } from '../../experiments/types.js';
import type { Level, TaskTrial } from '../../tasks/types.js';

export interface TaskResults {
  results: TaskResult[];
  leaderboard: Leaderboard;
  standing?: StandingResult[];
}

/** This counts one standing check over all tasks. */
export interface StandingResult {
  agent: string;
  case: null;
  check: string;
  kind: 'watched';
  arm: string;
  tally: Tally;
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
  /** No ranking is shown while there is a reason to withhold it. */
  withheld: string[];
  entries: LeaderboardEntry[];
  tasks: TaskStanding[];
  /** This has an entry for each agent that ran both with and without the instructions. */
  arms: ArmComparison[];
}

export interface LeaderboardEntry extends TaskFigures {
  agent: string;
  arm: string;
  /** This is 1 plus the number of agents shown to be better in this arm. A difference that may be noise is a tie. */
  rank: number | null;
}

export interface TaskFigures {
  tally: Tally;
  meanScore: number | null;
  /** This is the mean, over graded trials, of the share of tests that passed. */
  testPassRate: number | null;
  meanSeconds: number | null;
  meanSecondsToSuccess: number | null;
  /** This counts the trials that used up the task's time budget, and the time that they took beyond it. */
  overBudget: { trials: number; seconds: number };
  /** This is the share of repeated tasks whose repeats all ended alike. */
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
  /** This lists the quickest agent to succeed, and then all that were not shown to be slower. */
  fastest: string[];
}

/** Each difference is present minus hidden, averaged over the tasks that both arms measured. */
export interface ArmComparison {
  agent: string;
  success: MeasuredGap;
  seconds: MeasuredGap;
  cost: MeasuredGap;
}

export interface MeasuredGap {
  difference: number | null;
  direction: 'higher' | 'lower' | 'tie';
}
