import type { Session, Turn } from '../agents/types.js';
import type { Evidence } from '../evidence/evidence.js';
import type { CheckResult } from '../evidence/results.js';
import type { Arm } from '../instructions/types.js';
import type { Cell } from '../ledger/results.js';
import type { PaidCall, TrialRecord } from '../ledger/types.js';
import type { Check } from '../suite/types.js';
import type { TaskTrial } from '../tasks/types.js';

/** An experiment asks for one trial with this. */
export interface TrialRequest extends Cell {
  slot: number;
  attempt: number;
  number: number;
  prompts?: readonly string[];
  /** In the pool, this is the place of the job that was chosen. */
  wording?: number;
  skipsJudge?: true;
}

/** A job is all that it takes to run one trial. It is plain JSON with no secrets, so that it can cross a queue. */
export interface TrialJob {
  agent: string;
  /** This is a key of the plan's `snapshots`. */
  snapshot: string;
  /** The trial starts from this commit, which the snapshot holds too. */
  base?: string;
  arm: Arm;
  /** This is the prompt as it is sent, with any padding. */
  prompt: string;
  /** This is the prompt without padding, and its place among the case's wordings. */
  wording: { index: number; text: string };
  history?: readonly Turn[];
  /** The trial goes on from a copy of this session. */
  fork?: Session;
  /** The user sends these messages after the prompt, each once the agent has replied. */
  followUps?: readonly string[];
  filler?: string;
  setup?: string;
  dirty?: string;
  gitHooks?: true;
  cwd?: string;
  timeoutMs: number;
  /** An agent that can cap a call gets this many USD, for all its turns. */
  maxCost?: number;
  /** A worker cannot ask whether `--max-calls` has room for a retry, so under that limit it makes none. */
  judgesOnce?: true;
  trialNumber: number;
  reach: 'provider' | 'internet';
  checks: Check[];
}

export interface TrialResult {
  evidence: Evidence;
  /** Returns the patch with its secrets. As a function, it is never stored or sent, so only a local call has it. */
  unredactedPatch?: () => string;
  stdout: string;
  stderr: string;
  denied: string[];
  wallMs: number;
  results: Record<string, CheckResult>;
  /** These are the trial's own calls that were paid for, one for each turn. */
  paid: PaidCall[];
  judges?: PaidCall[];
  judgeReply?: string;
  /** This is the SHA-256 of the prompt that `judgeReply` answers, if the judge got to its end. */
  judgedPrompt?: string;
  task?: TaskTrial;
  reusedFrom?: string;
  worker?: TrialRecord['worker'];
}

/** Is told of each step of a trial, so that its calls are counted and its output is kept, whatever comes next. */
export interface TrialTracker {
  callStarts(): void;
  /** If a worker makes the calls, the judge's too, this replaces all other steps but `turnStarts`. */
  handedToWorker(): void;
  /** Is given the turns so far, before each later one. Waits for room in the budget, and is false if there is none. */
  turnStarts: (paid: PaidCall[]) => Promise<boolean>;
  /** The last turn has ended. The result has the raw output, but not yet the changes. */
  callEnded(result: TrialResult): void;
  evidenceRead(result: TrialResult): void;
  /** Waits for room in the budget, and rejects where there is none. */
  judgeStarts(result: TrialResult): Promise<void>;
  judgeEnded(result: TrialResult): void;
}

/** An executor runs jobs, on this machine or behind a queue. */
export interface Executor {
  /** Rejects when `signal` aborts, or where the rest of the grading has to wait for a resume. */
  perform(job: TrialJob, tracker: TrialTracker, signal: AbortSignal): Promise<TrialResult>;
  /** Returns how many trials the workers can take at the moment. */
  capacity?(): number;
  /** Tells whether such a trial could start now. Throws if there is no more point in waiting. */
  hasRoomFor?(trial: Pick<TrialRequest, 'agent' | 'subject'>): boolean;
  close(): Promise<void>;
}

/** Makes one paid call, and keeps its summary if it completes. `onStart` is called right before the agent starts. */
export type SummaryCall = (call: { maxCost?: number; signal: AbortSignal; onStart: () => void }) => Promise<PaidCall>;

/** A mode tells the runner about its trials through this. */
export interface TrialSource {
  jobFor(request: TrialRequest): TrialJob | Promise<TrialJob>;
  /** Returns the call that makes the summary from which this trial goes on, unless that has been made. */
  missingSummary?(request: TrialRequest): SummaryCall | undefined;
  /** Says why a trial could not be judged, whatever the agent did. It is then an outage, and no call is made. */
  obstacleTo?(request: TrialRequest): string | undefined;
  /** Grades what must be kept from the agent, such as a task's hidden tests. It is called for outages too. */
  grade?(
    request: TrialRequest,
    result: TrialResult,
    signal: AbortSignal,
  ): Promise<Pick<TrialResult, 'results' | 'task'> & Partial<Pick<TrialResult, 'evidence'>>>;
  /** These were found while the trials were set up. A new run stores them in its plan. */
  warnings?: string[];
}
