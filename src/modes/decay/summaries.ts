import { countOf } from '../../experiments/tally.js';
import type { Observation } from '../../experiments/types.js';
import type { Count } from '../../stats/count.js';

/**
 * A history is summarised at most this many times. With fewer than 7, every summary would keep a rule that a third of
 * them lose in more than 5% of runs, so "no large drop" could never be said.
 */
export const SUMMARIES = 8;

/** Summaries take turns, and shift in each round so that they do not stay in step with the wordings or jobs. */
export function summaryFor(slot: number): number {
  return (slot + Math.floor(slot / SUMMARIES)) % SUMMARIES;
}

/** Counts a check's outcomes for each summary that these trials went on from. */
export function countsBySummary(ordered: readonly Observation[], id: string): Count[] {
  return Array.from({ length: Math.min(SUMMARIES, ordered.length) }, (_, summary) =>
    countOf(
      ordered.filter((_, slot) => summaryFor(slot) === summary),
      id,
    ),
  );
}
