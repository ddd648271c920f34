import type { Run } from '../ledger/types.js';
import type { Progress } from '../runner/events.js';

export interface DisplayOptions {
  json: boolean;
  /** Answers every question with yes. */
  yes: boolean;
  /** The plan is then the result, and goes to stdout. */
  dryRun?: boolean;
}

/** The part of a display that shows progress. */
export interface ProgressView {
  update(run: Run, progress: Progress): void;
  /** Lets `write` print lines that stay, above the progress. */
  printAbove(write: () => void): void;
  /** Progress is hidden at first. */
  hide(): void;
  show(): void;
}
