import type { AgentIdentity } from '../agents/types.js';
import type { Kind } from '../checks/kind.js';
import type { CheckResult } from '../evidence/results.js';
import type { Ending, Usage } from '../evidence/transcript.js';
import type { Design, Series } from '../experiments/types.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Case } from '../suite/types.js';
import type { PlannedTask, TaskTrial } from '../tasks/types.js';
import type { SandboxKind } from '../workspace/types.js';
import type { Baseline } from './baseline.js';
import type { Rubric } from './rubric.js';

/** A run as stored. Every report is derived from this and the files under `trials/`. */
export interface Run<D extends Design = Design> {
  name: string;
  folder: string;
  plan: Plan<D>;
  records: LedgerRecord[];
}

/** What a run is to do. It is written once, before the first trial. */
export type Plan<D extends Design = Design> = Readonly<PlanFields<D>>;

interface PlanFields<D extends Design> {
  format: 1;
  toolVersion: string;
  createdAt: string;
  seed: number;
  design: D;
  agents: AgentIdentity[];
  cases: Case[];
  /** By check id, worked out before `--check` left any out. Plans of 0.1.0 lack it. */
  kinds?: Record<string, Kind>;
  tasks: PlannedTask[];
  /** What a task run's work will be scored by, fixed before any of it is seen. */
  rubric?: Rubric;
  /** The files on disk: the `present` arm. */
  instructions: InstructionFile[];
  /** The documents that they import, whose rules count too. Plans of 0.1.0 lack it. */
  imports?: InstructionFile[];
  /** Further arms that are known from the start, by name. */
  arms: Record<string, InstructionFile[]>;
  /** By arm, for arms that the user may want to adopt: what turns the files on disk into that arm's. */
  patches?: Record<string, string>;
  /** By check id, for the checks whose `rule` quote was found. `tokens` is an estimate. */
  rules: Record<string, RuleLocation & { tokens: number }>;
  /** The ids of the checks whose `rule` quote is in no file. */
  goneRules?: string[];
  /** By agent key. */
  delivery: Record<string, Delivery>;
  /** Snapshot hashes: by task id, or under `repo`. */
  snapshots: Record<string, string>;
  environment: { sandbox: SandboxKind; share: string[]; prepare?: string; network: string[] | 'all' };
  /** `--timeout`, where it was given. It overrides a case's and a task's own. */
  timeoutSeconds?: number;
  /** Flags that the run began with and that `--resume` keeps, where they were given. */
  flags?: { budget?: number; maxCalls?: number; model?: string; fresh?: true };
  /** Calls paid for before the first trial, such as those that proposed rewrites. They count in the run's. */
  preparation?: Spending;
  /** The cases were drafted for this run, and nobody has reviewed them. */
  drafted: boolean;
  /** Set where this run judges the trials of another again. */
  derivedFrom?: string;
  /** What `check --baseline` compares with. */
  baseline?: Baseline;
  warnings: string[];
}

export interface Spending {
  calls: number;
  /** USD, as reported by agents. */
  cost: number | null;
  /** USD, as the budget counts. */
  charged?: number;
}

export interface PaidCall {
  usage: Usage;
  ending: Ending;
  model?: string | null;
}

export type Delivery =
  /** `undelivered` gives the reason by check id. */
  { proven: true; undelivered: Record<string, string> } | { proven: false; reason: string };

export type LedgerRecord = TrialRecord | StopRecord;

export interface TrialRecord extends Series {
  type: 'trial';
  /** Its folder under `trials/`. */
  id: string;
  agent: string;
  /** A case or task id. */
  subject: string;
  /** Its place in the series. A retry keeps the slot. */
  slot: number;
  /** How many trials of this slot came before it. */
  attempt: number;
  /** An outage that another attempt follows, so that the slot is still open. */
  retried: boolean;
  /** Counted from 0 for each case, arm and depth, retries too. */
  number: number;
  wording: number;
  filler?: string;
  startedAt: string;
  /** The agent's own time. */
  wallMs: number;
  ending: Ending;
  model: string | null;
  /** The agent's own. */
  usage: Usage;
  /** Agent runs paid for in this run, a judge's too: 0 for a reused trial. */
  calls: number;
  /** USD paid in this run, a judge's too. */
  cost: number | null;
  /** The calls of its judge that this run paid for. */
  judges?: PaidCall[];
  /** By check id; a task has one, under its own id. */
  results: Record<string, CheckResult>;
  task?: TaskTrial;
  denied: string[];
  /** A hash of what the plan fixes for this trial: agent, model, snapshot, prompt, timeout, sandbox. */
  conditions: string;
  /** It ran after a resume, when the agent's settings were no longer the plan's. */
  reconfigured?: true;
  /** A hash of all that the agent saw. Only trials that may be reused have one. */
  inputKey?: string;
  /** `<run>/<trial>` where the evidence was first paid for. */
  reusedFrom?: string;
  /** Who ran it, behind a queue. `ownSettings`: its agent's arguments or settings were not those of the plan. */
  worker?: { name: string; ownSettings?: true };
  /** SHA-256 of each file in its folder, by name. */
  files: Record<string, string>;
}

/** A trial whose call has ended and whose output is stored, but which has no outcome yet. */
export interface UngradedTrial extends Omit<TrialRecord, 'retried'> {
  /** The wordings that the experiment asked for, where they are not the case's. */
  prompts?: readonly string[];
  /** The SHA-256 of the prompt that `judge.txt` answers. */
  judgedPrompt?: string;
}

export type PaidTrial = TrialRecord | UngradedTrial;

/** Named as its flag is. */
export type Limit = 'budget' | 'max-calls';

/** Written only when a run ends before its experiment does. Records after it come from a resume. */
export interface StopRecord {
  type: 'stop';
  at: string;
  reason: 'budget' | 'outage' | 'interrupted';
  detail: string;
  /** The limit that the run met, if it met one. */
  limit?: Limit;
  /** Calls that were under way, and so were paid for, but left no trial. */
  abandonedCalls: number;
  /** A resume grades these, and makes no call for them but a judge's. */
  ungraded?: UngradedTrial[];
}

export type Stop = Pick<StopRecord, 'reason' | 'detail' | 'limit'>;
