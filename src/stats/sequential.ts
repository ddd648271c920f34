import type { Count } from './count.js';

/** A point at which a test may decide: the end of a whole round of wordings. */
export interface Moment {
  trials: number;
  /** Trials that were not exercised, or were outages. */
  unjudged: number;
  /** `last` is at the cap. `only` ends a number of trials that was set beforehand, and stands alone. */
  kind: 'interim' | 'last' | 'only';
}

export interface Look extends Moment, Count {}

/** Two arms after as many trials each. Judged trials of one wording are paired in order. */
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
  /** How many trials the test has asked for so far. It is over when they are all in. */
  wanted: number;
}

/** A check is given up once its unjudged trials outnumber its judged ones by this many. */
export const PATIENCE = 6;

/**
 * Shows a test each look in turn. The test says how many more trials it needs at the least, and 0 once it has an
 * answer. A request is never taken back, so the trials that get run depend on the results and not on their timing.
 */
export function trialsWanted<L extends Moment>(looks: Iterable<L>, stillNeeded: (look: L) => number): number {
  let wanted = 0;
  for (const look of looks) {
    const needed = Math.min(Math.max(stillNeeded(look), unjudgedLead(look)), PATIENCE - unjudgedLead(look));
    if (look.kind !== 'interim') break;
    if (needed > 0) wanted = Math.max(wanted, look.trials + Math.ceil(needed));
  }
  return wanted;
}

export function unjudgedLead({ trials, unjudged }: Omit<Moment, 'kind'>): number {
  return 2 * unjudged - trials;
}
