import type { Design } from '../experiments/design.js';
import type { Plan } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Limits } from '../runner/budget.js';
import type { Executor, TrialSource } from '../runner/job.js';
import type { Display } from '../ui/types.js';
import type { Agent } from '../agents/types.js';
import type { Config } from '../suite/types.js';
import type { Snapshot } from '../workspace/types.js';
import type { Site } from '../runner/site.js';
import type { takeSnapshot } from '../workspace/snapshot.js';

/** The flags of every command that calls agents. */
export interface RunOptions {
  agents?: string[];
  model?: string;
  cases?: string[];
  checks?: string[];
  runs?: number;
  maxRuns?: number;
  concurrency: number;
  timeoutSeconds?: number;
  budget?: number;
  maxCalls?: number;
  seed?: number;
  dryRun: boolean;
  resume: boolean;
  fresh: boolean;
  yes: boolean;
  sandbox: boolean;
  json: boolean;
  /** Hands trials to workers. `url` may hold a password. `concurrency` then bounds only this machine's own work. */
  queue?: { url: string; waitSeconds: number; mostAtOnce: number };
}

/** Where a command works: the user's repo, or the demo's sample. */
export interface Project {
  root: string;
  /** The folder that holds `.agents-bench`, from the root. */
  suiteHome: string;
  reportsFolder: string;
  config: Config;
  /** Set for a bundled folder, which is no repo: the commit subjects that stand in for its history. */
  subjects?: string[];
  /** Where the files that the config's agents name are, if not under `root`. */
  agentsRoot?: string;
  /** Takes the place of the user's agents. */
  simulatedAgents?: Agent[];
}

/** One invocation of a command. */
export interface Session {
  project: Project;
  options: RunOptions;
  display: Display;
  signal: AbortSignal;
}

/** A run whose plan is written, and whose next step is a trial. */
export interface ReadyRun {
  ledger: LedgerWriter;
  source: TrialSource;
  executor: Executor;
  site: Site;
  limits: Limits;
  /** On a resume: the agents whose settings are no longer the plan's. */
  reconfigured?: string[];
}

type FlagValue = string | number | (string | number)[] | undefined;

/** By flag: what was typed, if anything, and what a plan has. */
export type FlagPairs = Record<string, [given: FlagValue, planned: FlagValue]>;

export type SnapshotSource = Omit<Parameters<typeof takeSnapshot>[0], 'into'>;

/** The part of a plan that a mode decides. */
export type Outline = Pick<Plan, 'design'> &
  Partial<
    Pick<
      Plan,
      | 'cases'
      | 'kinds'
      | 'tasks'
      | 'instructions'
      | 'imports'
      | 'arms'
      | 'patches'
      | 'rules'
      | 'goneRules'
      | 'drafted'
      | 'warnings'
      | 'preparation'
      | 'baseline'
    >
  > & {
    /** By task id, or under `repo`. */
    sources: Record<string, SnapshotSource>;
  };

export interface Stage {
  plan: Plan;
  project: Project;
  site: Site;
  runFolder: string;
  snapshotOf(key: string): Promise<Snapshot>;
  /** Says what is going on before the first trial. */
  tell(text: string): void;
  signal: AbortSignal;
}

/** What sets one command's run apart. All else (plan, runner, ledger, report) is the same for every mode. */
export interface Mode {
  kind: Design['kind'];
  /** Reads the user's files for a new run, and refuses bad input. Not called on `--resume`. */
  outline(project: Project, options: RunOptions): Promise<Outline>;
  /** The mode's own flags, which `--resume` must not change. */
  givenAndPlanned?(plan: Plan): FlagPairs;
  /** Refuses agents that cannot do what the design asks. */
  admit?(agents: readonly Agent[], design: Design): void;
  /** Works from the plan, so that a resumed run does the same. May refuse, as it comes before the first call. */
  trials(stage: Stage): TrialSource | Promise<TrialSource>;
  /** Paths that no trial may see. */
  hide?: string[];
}
