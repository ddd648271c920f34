import type { Agent } from '../agents/types.js';
import type { Plan } from '../ledger/types.js';
import type { Report } from '../report/reporter.js';
import type { Estimate, RunEvent } from '../runner/events.js';
import type { Config } from '../suite/types.js';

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

/** How a run shows itself: Ink on a terminal, plain lines elsewhere. */
export interface Display {
  showPlan(plan: Plan, estimate: Estimate): Promise<void>;
  /** True at once off a terminal, or in a simulated run. `rest` prices what is still to come. */
  confirm(question: string, rest?: Estimate): Promise<boolean>;
  onEvent(event: RunEvent): void;
  /** Ends the live view. `footer` lines say where the run is stored, its seal and how to resume. */
  showResult(report: Report, footer: string[]): Promise<void>;
  /** Gives the terminal back. Safe to call twice. */
  close(): Promise<void>;
}

/** What a command hands to each step of a run. */
export interface RunContext {
  project: Project;
  options: RunOptions;
  display: Display;
  signal: AbortSignal;
}
