import type { Agent } from '../agents/types.js';
import type { Design } from '../experiments/types.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Plan, Run } from '../ledger/types.js';
import type { TrialMode } from '../report/trials/trial-mode.js';
import type { Limits } from '../runner/budget.js';
import type { TrialSource } from '../runner/job.js';
import type { LocalExecutor } from '../runner/local-executor.js';
import type { takeSnapshot } from '../workspace/snapshot.js';
import type { Project, RunContext, RunOptions } from './context.js';

/**
 * A planner is the half of a mode that reads the user's files and sets up trials. A command makes one from its flags.
 */
export interface Planner<D extends Design = Design> {
  mode: TrialMode<D>;
  /** Reads the user's files for a new run, and refuses bad input. It is not called on `--resume`. */
  outline(project: Project, options: RunOptions): Promise<Outline<D>>;
  /** Sets up the trials from the plan alone, so that a resumed run does the same. It may still refuse the run. */
  trials(run: OpenRun<D>, context: RunContext): TrialSource | Promise<TrialSource>;
  /** Lists the mode's own flags, which `--resume` must not change. */
  givenAndPlanned?(plan: Plan<D>): FlagPairs;
  /** Refuses agents that cannot do what the outline asks. */
  admit?(agents: readonly Agent[], outline: Outline<D>): void;
  /** Settles the parts of an outline that depend on what the agents can do. */
  fit?(outline: Outline<D>, agents: readonly Agent[]): Promise<Outline<D>>;
  /** Does the mode's own free work for a new run. It returns the design with what it saw, for the stored plan. */
  prepare?(run: OpenRun<D>, context: RunContext): Promise<{ design: D; warnings: string[] }>;
  /** If the command takes one check as its argument, this is that check's id. */
  check?: string;
  /** No trial may see these paths. */
  hide?: string[];
}

/** An outline is the part of a plan that a mode decides, and what is needed to prepare it. */
export interface Outline<D extends Design = Design> extends Partial<
  Pick<
    Plan,
    | 'cases'
    | 'kinds'
    | 'tasks'
    | 'standing'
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
> {
  design: D;
  /** This is the code that trials start from, by task id or under `repo`. */
  sources: Record<string, SnapshotSource>;
  /** If true, an arm has no instruction files, so preparation proves that no rule leaks into it. */
  hasHiddenArm?: boolean;
  /** If the run tests an edit, a rule that reached the model in these files gets trials even if it no longer does. */
  filesBeforeEdit?: InstructionFile[];
  /** These files are kept in the run's snapshots folder until the run is complete, by name. */
  keptFiles?: Record<string, string>;
}

/** An open run has its folder and its workspaces, but no trial yet. */
export interface OpenRun<D extends Design = Design> {
  plan: Plan<D>;
  folder: string;
  local: LocalExecutor;
}

export type SnapshotSource = Omit<Parameters<typeof takeSnapshot>[0], 'into'>;

type FlagValue = string | number | (string | number)[] | undefined;

/** For each flag, this holds what the user typed, if anything, and what the plan has. */
export type FlagPairs = Record<string, [given: FlagValue, planned: FlagValue]>;

/** The user is asked to approve a planned run. */
export interface PlannedRun {
  readonly planner: Planner;
  readonly plan: Plan;
  readonly agents: readonly Agent[];
  readonly judge?: Agent;
  readonly limits: Limits;
  readonly start: { kind: 'new'; outline: Outline } | { kind: 'resumed'; run: Run };
}
