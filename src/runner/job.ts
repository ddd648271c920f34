import type { Turn } from '../agents/types.js';
import type { Evidence } from '../evidence/evidence.js';
import type { CheckResult } from '../evidence/results.js';
import type { Arm } from '../instructions/types.js';
import type { Cell } from '../ledger/results.js';
import type { PaidCall, TrialRecord } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import type { TaskTrial } from '../tasks/types.js';

/** One trial that an experiment asks for. */
export interface TrialRequest extends Cell {
  slot: number;
  attempt: number;
  number: number;
  prompts?: readonly string[];
}

/** All that it takes to run one trial. Plain JSON with no secret in it, so that it can cross a queue. */
export interface TrialJob {
  agent: string;
  /** A key of the plan's `snapshots`. */
  snapshot: string;
  arm: Arm;
  /** As sent, padding and all. */
  prompt: string;
  /** The prompt without padding, and its place among the case's wordings. */
  wording: { index: number; text: string };
  history?: readonly Turn[];
  filler?: string;
  setup?: string;
  cwd?: string;
  timeoutMs: number;
  /** USD, for an agent that can cap a call. */
  maxCost?: number;
  trialNumber: number;
  reach: 'provider' | 'internet';
  checks: Check[];
}

/** What came of a job, with the agent's secrets taken out. */
export interface TrialResult {
  evidence: Evidence;
  stdout: string;
  stderr: string;
  denied: string[];
  wallMs: number;
  results: Record<string, CheckResult>;
  /** One entry for each agent run that was paid for: the trial's own, then a judge's. */
  paid: PaidCall[];
  judgeReply?: string;
  /** The SHA-256 of the prompt that `judgeReply` answers, if the judge got to its end. */
  judgedPrompt?: string;
  task?: TaskTrial;
  reusedFrom?: string;
  worker?: TrialRecord['worker'];
}

/** Is told of each step of a trial, so that its calls are counted and its output is kept, whatever comes next. */
export interface TrialTracker {
  callStarts(): void;
  /** In place of all other steps: a worker makes the call, and the judge's too. */
  handedToWorker(): void;
  /** The result has the raw output, but not yet the changes. */
  callEnded(result: TrialResult): void;
  evidenceRead(result: TrialResult): void;
  /** Waits for room in the budget, and rejects where there is none. */
  judgeStarts(result: TrialResult): Promise<void>;
  judgeEnded(result: TrialResult): void;
}

/** Where jobs run: on this machine, or behind a queue. */
export interface Executor {
  /** Rejects when `signal` aborts, or where the rest of the grading has to wait for a resume. */
  perform(job: TrialJob, tracker: TrialTracker, signal: AbortSignal): Promise<TrialResult>;
  /** Where workers come and go: how many trials they take at once. */
  capacity?(): number;
  /** Whether such a trial could start now. Throws where there is no more point in waiting. */
  hasRoomFor?(trial: Pick<TrialRequest, 'agent' | 'subject'>): boolean;
  close(): Promise<void>;
}

/** What a mode tells the runner about its trials. */
export interface TrialSource {
  jobFor(request: TrialRequest): TrialJob | Promise<TrialJob>;
  /** Why a trial could not be judged, whatever the agent did. It is then an outage, and no call is made. */
  obstacleTo?(request: TrialRequest): string | undefined;
  /** Grading that must stay away from the agent, such as a task's hidden tests. It sees outages too. */
  grade?(
    request: TrialRequest,
    result: TrialResult,
    signal: AbortSignal,
  ): Promise<Pick<TrialResult, 'results' | 'task'> & Partial<Pick<TrialResult, 'evidence'>>>;
  /** These were found while the trials were set up. A new run stores them in its plan. */
  warnings?: string[];
}
