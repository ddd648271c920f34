import type { Run, TrialRecord } from '../ledger/types.js';

export type Range = [low: number, high: number];

/** An estimate says what a run, or the rest of one, is likely to take. */
export interface Estimate {
  calls: Range;
  /** These are included in `calls`. */
  judgeCalls: Range;
  tokens: Range;
  paddingTokens: Range;
  cost: Range;
  seconds: Range;
  /** This says whether the figures for one call come from earlier trials or are assumed. */
  basis: 'measured' | 'assumed';
  /**
   * These sentences say what bounds the run, what the gate can tell apart, and whether the budget is likely to suffice.
   */
  notes: string[];
}

export interface Progress {
  calls: number;
  /** This is null until an agent reports a cost. */
  cost: number | null;
  running: number;
  /** This many trials are done, and `expected` is the current guess at the total. */
  done: number;
  expected: number;
  secondsLeft: number | null;
}

export type RunEvent =
  /** `run.records` grows as trials end. */
  | { type: 'started'; run: Run; progress: Progress }
  | { type: 'trial'; record: TrialRecord; progress: Progress }
  /** Every case has had one trial (show what each check saw), or five in each arm (show the violations so far). */
  | { type: 'milestone'; reached: 'first-look' | 'first-rounds' }
  | { type: 'notice'; level: 'info' | 'warning'; text: string };
