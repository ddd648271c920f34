import type { Rubric } from '../ledger/rubric.js';
import type { Run } from '../ledger/types.js';
import { REVIEW } from '../suite/rubric-schema.js';
import { sha256 } from '../text/hash.js';
import { ratableTrials } from './from-run.js';
import type { Ratings } from './ratings.js';
import { itemsToRate } from './rubric.js';

/** The demo's ratings carry this rater's name, so that scores which rest on them can say so. */
export const MADE_UP = 'made-up';

/** Makes up the demo's ratings. Better work is rated higher, and every second agent flatters itself. */
export function makeUpRatings(run: Run, ratings: Ratings, rubric: Rubric): void {
  for (const { id: trial, agent, subject, slot, task } of ratableTrials(run)) {
    const flattery = run.plan.agents.findIndex(({ key }) => key === agent) % 2;
    const base = task!.status === 'success' ? 4 : 3;
    const jitter = (what: string): number =>
      (Number.parseInt(sha256(`${agent} ${subject} ${slot} ${what}`).slice(0, 4), 16) % 3) - 1;
    const valuesBy = (rater: string, shift: number): Record<string, number | 'n/a'> =>
      Object.fromEntries(
        itemsToRate(rubric).map(({ id }) => [
          id,
          id === 'ui_quality' ? 'n/a' : Math.min(5, base + shift + jitter(rater + id)),
        ]),
      );
    const review = 2 * base + jitter(REVIEW);
    ratings.add({ trial, source: 'human', by: MADE_UP, values: { ...valuesBy('human', 0), [REVIEW]: review } });
    ratings.add({ trial, source: 'ai_self', by: MADE_UP, values: valuesBy('self', flattery) });
  }
}
