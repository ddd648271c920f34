import type { Evidence } from '../evidence/evidence.js';
import type { Moment } from '../evidence/moment.js';
import type { Condition } from '../suite/types.js';
import type { Decision } from './decision.js';
import type { Graders } from './graders.js';
import type { Item } from './item.js';
import type { Timeline } from './timeline.js';

/** This is the state of grading one piece of work: its evidence, and what has been worked out from it. */
export interface Grading {
  evidence: Evidence;
  /** A check is not exercised if a grader that it needs is missing. */
  graders: Partial<Graders>;
  timeline: Timeline;
  /** While a check is tried at an occasion, only the work up to this step counts. */
  upTo?: number;
  /** This is set if the evidence is that of one turn. Its steps start at `firstStep` of the whole work. */
  partOf?: { whole: Grading; firstStep: number; isLast: boolean };
  /** A standing check is being decided, so code that a reply shows does not count as written. */
  isStanding?: boolean;
  /** Only what was done at these moments can break a rule or bring its occasion. The rest may still fulfil a duty. */
  counts: (moment: Moment | undefined) => boolean;
  replies: Item[];
  addedLines: Item[];
  fencedCode: Item[];
  /** This caches the results of slow matchers, each under a key of the matcher's choice. */
  fetched: Map<unknown, unknown>;
}

/** A matcher is asked whether any item of its scope matches. */
export interface MatchInput {
  items: readonly Item[];
  condition: Condition;
  grading: Grading;
  /** This result of the matcher would fail the check. It is not set inside a `when` or a `where`. */
  failsOn?: 'yes' | 'no';
}

/**
 * Returns a pending decision until `work` has run, and then the decision made from its result. It runs once for a key.
 */
export function fetchOnce<Result>(
  fetched: Map<unknown, unknown>,
  { key, cost, work }: { key: unknown; cost: 'parse' | 'command'; work: () => Promise<Result> },
  use: (result: Result) => Decision,
): Decision {
  if (fetched.has(key)) return use(fetched.get(key) as Result);
  const fetch = async (): Promise<void> => {
    if (!fetched.has(key)) fetched.set(key, await work());
  };
  return { kind: 'pending', needs: [{ cost, fetch }] };
}
