import { casesIn } from './pool.js';
import type { Case } from './types.js';

export function turnCountOf({ followUps = [] }: { followUps?: readonly string[] }): number {
  return 1 + followUps.length;
}

/** Returns the number of turns of the case, or of each job of the pool. A task is no case, and has one turn. */
export function turnCountsOf(entry: Case | undefined): number[] {
  return entry ? casesIn(entry).map(turnCountOf) : [1];
}
