import type { AgentIdentity } from '../agents/types.js';
import type { Kind } from '../checks/kind.js';
import type { ProbedLoss } from '../delivery/types.js';
import type { CheckResult } from '../evidence/results.js';
import type { Ending, Usage } from '../evidence/transcript.js';
import type { Design, Series } from '../experiments/types.js';
import type { Problem } from '../instructions/problem.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Case, Check, JudgeConfig } from '../suite/types.js';
import type { PlannedTask, TaskTrial } from '../tasks/types.js';
import type { SandboxKind } from '../workspace/types.js';
import type { Baseline } from './baseline.js';
import type { Rubric } from './rubric.js';

/** Every report of a run is derived from this and from the files under `trials/`. */
export interface Run<D extends Design = Design> {
  name: string;
  folder: string;
  plan: Plan<D>;
  records: LedgerRecord[];
}

/** A plan says what a run is to do. It is written once, before the first trial. */
export type Plan<D extends Design = Design> = Readonly<PlanFields<D>>;

interface PlanFields<D extends Design> {
  format: 1;
  toolVersion: string;
  createdAt: string;
  seed: number;
  design: D;
  agents: AgentIdentity[];
  /** This is the judge that the config's `setting` named. Without one, each agent judges its own trials. */
  judge?: AgentIdentity & { setting: JudgeConfig };
  cases: Case[];
  /** This gives each check's kind, as it was before `--check` left any out. Plans of 0.1.0 lack it. */
  kinds?: Record<string, Kind>;
  tasks: PlannedTask[];
  /** The trials of tasks are also graded by these standing checks. */
  standing?: Check[];
  /** A task run's work is scored by this rubric, which is fixed before any of the work is seen. */
  rubric?: Rubric;
  /** These are the files on disk, which make up the `present` arm. */
  instructions: InstructionFile[];
  /** These are the documents that they import, whose rules count too. Plans of 0.1.0 lack it. */
  imports?: InstructionFile[];
  /** These are further arms that are known from the start, by name. */
  arms: Record<string, InstructionFile[]>;
  /** For each arm that the user may want to adopt, this has the patch that turns the files on disk into that arm's. */
  patches?: Record<string, string>;
  /** This locates the rule that each check quotes, by check id. `tokens` is an estimate. */
  rules: Record<string, RuleLocation & { tokens: number }>;
  /** These are the ids of the checks whose `rule` quote is in no file. */
  goneRules?: string[];
  /** These are the statements of the instruction files that the repo contradicted. Older plans lack it. */
  problems?: Problem[];
  /** This has an entry for each agent's key. */
  delivery: Record<string, Delivery>;
  /** This gives the hash of each snapshot, by task id or under `repo`. */
  snapshots: Record<string, string>;
  environment: { sandbox: SandboxKind; share: string[]; prepare?: string; network: string[] | 'all' };
  /** This is the value of `--timeout`, which overrides the timeout of a case or task. */
  timeoutSeconds?: number;
  /** These are flags that the run began with and that `--resume` keeps, where they were given. */
  flags?: { budget?: number; maxCalls?: number; model?: string; fresh?: true };
  /**
   * These calls were paid for before the first trial, for example to propose rewrites. They count toward the run's
   * limits.
   */
  preparation?: Spending;
  /** The cases were drafted for this run, and nobody has reviewed them. */
  drafted: boolean;
  /** If this run grades the trials of another again, this names that run. */
  derivedFrom?: string;
  /** This is what `check --baseline` compares with. */
  baseline?: Baseline;
  warnings: string[];
}

export interface Spending {
  calls: number;
  /** This is in USD, as the agents reported it. */
  cost: number | null;
  /** This is in USD, as the budget counts it. */
  charged?: number;
}

export interface PaidCall {
  usage: Usage;
  ending: Ending;
  model?: string | null;
}

export type Delivery =
  /** By check id, `undelivered` says why its rule never arrives, and `lost` says where one that does is missing. */
  | { proven: true; undelivered: Record<string, string>; lost?: Record<string, ProbedLoss[]> }
  | { proven: false; reason: string };

export type LedgerRecord = TrialRecord | SummaryRecord | StopRecord;

/** This call had the agent compact the history of one depth. Several trials may go on from its summary. */
export interface SummaryRecord extends PaidCall {
  type: 'summary';
  agent: string;
  depth: number;
}

export interface TrialRecord extends Series {
  type: 'trial';
  id: string;
  agent: string;
  /** This is a case or task id. */
  subject: string;
  /** This is its place in the series. A retry keeps the slot. */
  slot: number;
  /** This says how many trials of this slot came before it. */
  attempt: number;
  /** An outage that another attempt follows, so that the slot is still open. */
  retried: boolean;
  /** This counts from 0 for each case, arm and depth, and includes retries. */
  number: number;
  wording: number;
  /** In the pool, this is the id of the job that ran. */
  job?: string;
  /** The checks that need a judge were decided by then, so none was called. */
  skipsJudge?: true;
  filler?: string;
  startedAt: string;
  /** This is the time that the agent itself took. */
  wallMs: number;
  ending: Ending;
  model: string | null;
  /** This leaves out the judge's usage. */
  usage: Usage;
  /** The CLI compacted the context during the trial. */
  compacted?: true;
  /** In a conversation of several turns, these are the calls of those that started. `usage` is their sum. */
  turns?: PaidCall[];
  /** This run paid for this many calls, including a judge's. A reused trial has 0. */
  calls: number;
  /** This run paid this many USD, including a judge's cost. */
  cost: number | null;
  /** These are the calls of its judge that this run paid for. */
  judges?: PaidCall[];
  /** This gives the outcome by check id. A task has one, under its own id. */
  results: Record<string, CheckResult>;
  task?: TaskTrial;
  denied: string[];
  /** This is a hash of what the plan fixes for this trial: agent, model, snapshot, prompt, timeout, sandbox. */
  conditions: string;
  /** It ran after a resume, when the agent's settings were no longer the plan's. */
  reconfigured?: true;
  /** This is a hash of all that the agent saw. Only trials that may be reused have one. */
  inputKey?: string;
  /** If the trial is reused, this is the `<run>/<trial>` that first paid for it. */
  reusedFrom?: string;
  /** This names the worker that ran it. `ownSettings` means that its agent's settings were not those of the plan. */
  worker?: { name: string; ownSettings?: true };
  /** This gives the SHA-256 of each file in its folder, by name. */
  files: Record<string, string>;
}

/** This trial's call has ended and its output is stored, but it has no outcome yet. */
export interface UngradedTrial extends Omit<TrialRecord, 'retried'> {
  /** These are the wordings that the experiment asked for, where they are not the case's. */
  prompts?: readonly string[];
  judgedPrompt?: string;
}

export type PaidTrial = TrialRecord | UngradedTrial;

/** Each limit has the name of its flag. */
export type Limit = 'budget' | 'max-calls';

/** This is written only if a run ends before its experiment does. Any records after it come from a resume. */
export interface StopRecord {
  type: 'stop';
  at: string;
  reason: 'budget' | 'outage' | 'interrupted';
  detail: string;
  limit?: Limit;
  /** These are calls that were under way, and so were paid for, but left no trial. */
  abandonedCalls: number;
  /** A resume grades these, and makes no call for them but a judge's. */
  ungraded?: UngradedTrial[];
}

export type Stop = Pick<StopRecord, 'reason' | 'detail' | 'limit'>;
