import type { Agent } from '../agents/types.js';
import type { Plan } from '../ledger/types.js';
import type { Report } from '../report/reporter.js';
import type { Estimate, RunEvent } from '../runner/events.js';
import type { Config } from '../suite/types.js';

/** Every command that calls agents takes these flags. */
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
  /** If set, trials go to workers, and `concurrency` bounds only this machine's own work. `url` may hold a password. */
  queue?: { url: string; waitSeconds: number; mostAtOnce: number };
}

/** A project is where a command works, which is the user's repo or the demo's sample. */
export interface Project {
  root: string;
  /** This is the folder that holds `.agents-bench`, from the root. */
  suiteHome: string;
  reportsFolder: string;
  config: Config;
  /** A bundled folder is not a repo, so these commit subjects stand in for its history. */
  subjects?: string[];
  /** Files that the config's agents name are found from here, if not from `root`. */
  agentsRoot?: string;
  /** Takes the place of the user's agents. */
  simulatedAgents?: Agent[];
}

/** A display shows a run, with Ink on a terminal and in plain lines elsewhere. */
export interface Display {
  showPlan(plan: Plan, estimate: Estimate): Promise<void>;
  /**
   * Asks the user. Without a terminal, or in a simulated run, the answer is yes. `rest` prices what is still to come.
   */
  confirm(question: string, rest?: Estimate): Promise<boolean>;
  onEvent(event: RunEvent): void;
  /** Ends the live view. `footer` lines say where the run is stored, its seal and how to resume. */
  showResult(report: Report, footer: string[]): Promise<void>;
  /** Gives the terminal back. Safe to call twice. */
  close(): Promise<void>;
}

export interface RunContext {
  project: Project;
  options: RunOptions;
  display: Display;
  signal: AbortSignal;
}
