import type { Plan, Run } from '../ledger/types.js';
import type { Summary } from '../report/types.js';
import type { Estimate, Progress, RunEvent } from '../runner/events.js';

/** How a run shows itself: Ink on a terminal, plain lines elsewhere. */
export interface Display {
  showPlan(plan: Plan, estimate: Estimate): Promise<void>;
  /** True at once off a terminal, or in a simulated run. `rest` prices what is still to come. */
  confirm(question: string, rest?: Estimate): Promise<boolean>;
  onEvent(event: RunEvent): void;
  /** Ends the live view. `footer` lines say where the run is stored, its seal and how to resume. */
  showResult(summary: Summary, footer: string[]): Promise<void>;
  /** Gives the terminal back. Safe to call twice. */
  close(): Promise<void>;
}

export interface DisplayOptions {
  json: boolean;
  /** Answers every question with yes. */
  yes: boolean;
  /** The plan is then the result, and goes to stdout. */
  dryRun?: boolean;
}

/** The part of a display that shows progress. */
export interface Follower {
  update(run: Run, progress: Progress): void;
  /** Lets `write` print lines that stay, above the progress. */
  printAbove(write: () => void): void;
  /** Progress is hidden at first. */
  hide(): void;
  show(): void;
}
