import type { Count } from './count.js';

/** A test may decide only at these points, when every wording has had the same number of trials. */
export interface Moment {
  trials: number;
  /** Trials that were not exercised, or were outages. On jobs, only outages count. */
  unjudged: number;
  /** `last` is the look at the cap. `only` is the single look of a run with a fixed number of trials. */
  kind: 'interim' | 'last' | 'only';
  /** The check asks for no more trials here. Those that run for other checks still count for it. */
  hasHadEnough?: boolean;
  /** Later jobs may be harder or easier than earlier ones, so an earlier claim stands only if this look bears it out. */
  onJobs?: true;
}

export interface Look extends Moment, Count {}

/** A look at two arms with equal numbers of trials. Judged trials of the same wording are paired in order. */
export interface PairedLook extends Moment {
  a: Count;
  b: Count;
  /** Pairs in which only A passed, only B passed, and both or neither. */
  wins: number;
  losses: number;
  ties: number;
}

export interface Decision<Answer> {
  answer: Answer;
  /** How many trials the test has asked for so far. The test ends when they have all been run. */
  wanted: number;
}

/** A check is given up once its unjudged trials outnumber its judged ones by this many. */
export const PATIENCE = 6;

/**
 * Gives a test each look in turn. The test returns the fewest further trials that it needs, or 0 once it has an answer.
 * A request is never taken back, so which trials are run depends on the results and not on their timing.
 */
export function trialsWanted<L extends Moment>(looks: Iterable<L>, stillNeeded: (look: L) => number): number {
  let wanted = 0;
  for (const look of looks) {
    const needed = Math.min(Math.max(stillNeeded(look), unjudgedLead(look)), PATIENCE - unjudgedLead(look));
    if (look.kind !== 'interim') break;
    if (needed > 0 && !look.hasHadEnough) wanted = Math.max(wanted, look.trials + Math.ceil(needed));
  }
  return wanted;
}

export function unjudgedLead({ trials, unjudged }: Omit<Moment, 'kind'>): number {
  return 2 * unjudged - trials;
}
