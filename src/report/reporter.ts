import type { Run } from '../ledger/types.js';
import type { Measurement } from './trend/types.js';
import type { View } from './view/view.js';

export interface Report {
  /** `--json` prints this document, and summary.json holds it. */
  summary: object;
  view: View;
  exitCode: number;
  /** If the run has trials, they are listed in trials.csv, and `view` can open them. */
  run?: Run;
}

/** A reporter is a mode without trials. Its folder needs only a summary.json whose `mode` is this name. */
export interface Reporter {
  name: string;
  runsTrials: false;
  /** Reads a stored run for `view` and `report`. */
  open(folder: string): Report;
  /** Reads the points that a stored run adds to `trend`. */
  measure(folder: string): Measurement[];
}
