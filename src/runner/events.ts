import type { Run, TrialRecord } from '../ledger/types.js';

export type Range = [low: number, high: number];

/** What a run, or the rest of one, is likely to take. */
export interface Estimate {
  calls: Range;
  /** Judges' calls, as a part of `calls`. */
  judgeCalls: Range;
  tokens: Range;
  paddingTokens: Range;
  cost: Range;
  seconds: Range;
  /** Whether the figures for one call come from earlier trials or are assumed. */
  basis: 'measured' | 'assumed';
  /** Sentences: what bounds the run, what the gate can tell apart, whether the budget is likely to be enough. */
  notes: string[];
}

export interface Progress {
  calls: number;
  /** Null while no agent has reported a cost. */
  cost: number | null;
  running: number;
  /** Trials done, and the current best guess at how many there will be. */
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
