import type { AgentIdentity } from '../agents/types.js';
import type { Kind } from '../checks/kind.js';
import type { Excerpt } from '../evidence/results.js';
import type { Edit } from '../experiments/design.js';
import type {
  AblateVerdict,
  CompareVerdict,
  ComplianceVerdict,
  DecayVerdict,
  GateVerdict,
  ImproveVerdict,
  Tally,
} from '../experiments/types.js';
import type { Plan } from '../ledger/types.js';
import type { Level, TaskTrial } from '../tasks/types.js';
import type { AgainstBaseline } from './trend/types.js';

/** The document in `summary.json`. */
export type Summary = SummaryHead &
  (({ coverage: Coverage } & CheckResults) | { mode: 'tasks'; results: TaskResult[]; leaderboard: Leaderboard });

export type CheckResults =
  | { mode: 'compliance'; results: (ComplianceVerdict & Explained & { wordings: Tally[] })[] }
  | { mode: 'check'; results: (GateVerdict & AgainstBaseline & Explained)[] }
  | { mode: 'decay'; results: (DecayVerdict & Explained)[]; byType: TypeDecay[] }
  | { mode: 'ablate'; results: (AblateVerdict & Explained)[] }
  | { mode: 'compare'; results: (CompareVerdict & Explained)[]; edit?: Edit; offers: Offer[] }
  /** `rewrites` gives each candidate's wording, by its arm. */
  | {
      mode: 'improve';
      results: ((CompareVerdict | ImproveVerdict) & Explained)[];
      rewrites: Record<string, string>;
      offers: Offer[];
    };

/** Each rule of the instruction files once, under the best kind among the checks that measured it. */
export type Coverage = Record<'rules' | Kind | 'untested', number>;

export type SummaryOf<Mode extends Summary['mode']> = Extract<Summary, { mode: Mode }>;

/** A result of any mode but `tasks`. */
export type ExplainedResult = Exclude<Summary['results'][number], TaskResult>;

export interface SummaryHead {
  format: 1;
  run: string;
  calls: number;
  stopped: 'budget' | 'outage' | 'interrupted' | null;
  createdAt: string;
  /** `answeredBy` lists the models that the trials reported, the most frequent first. */
  agents: (AgentIdentity & { answeredBy?: string[] })[];
  /** Set where calls on a subscription were billed as extra usage. */
  overage?: true;
  simulated: boolean;
  cost: number | null;
  reused: number;
  /** Sentences that every view shows: simulated, no sandbox, unreviewed cases, reuse, unproven delivery, the stop. */
  notes: string[];
}

export interface Explained {
  kind: Kind;
  rule?: Plan['rules'][string];
  type?: string;
  advice: Advice;
  /** One failing trial, where there is one. */
  excerpt?: Excerpt & { trial: string };
  modelJudged: boolean;
}

/** A patch, hook or lint rule for the user to adopt. It is written into the run, never into the checkout. */
export interface Offer {
  /** Its name in the run's folder. */
  file: string;
  /** What it is, and how to use it. */
  text: string;
  content: string;
}

export interface Advice {
  code: string;
  /** Commands and names stand between backticks. */
  text: string;
}

/** How one agent's rules of one type fared under padding. */
export interface TypeDecay {
  agent: string;
  type: string;
  checks: number;
  decaying: number;
  /** Over the checks that held at depth 0 and were measured deeper. */
  meanDrop: number | null;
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
