import { type Moment, momentOf } from '../evidence/moment.js';
import type { Check } from '../suite/types.js';
import type { Decision, Occasion } from './decision.js';
import { decideWithoutJudge } from './grade.js';
import { itemsOf } from './items.js';
import type { Grading } from './grading.js';
import { withinTurn } from './turn.js';

/**
 * Lists the times at which a decided check was kept or broken. A duty is tried at its `at`, or else at the end of the
 * work. A ban applies throughout, so it has one occasion for each group of moments at which it could have been broken.
 */
export async function occasionsOf(
  check: Check,
  decision: Extract<Decision, { kind: 'yes' | 'no' }>,
  grading: Grading,
  groupOf: (moment: Moment) => string,
): Promise<Occasion[]> {
  if (decision.occasions) return decision.occasions;
  const passed = decision.kind === 'yes';
  const own = withinTurn(check.turn, grading);
  if ('kind' in own) return [];
  const items = check.quantifier === 'must' ? [] : itemsOf(check, own);
  const groups = new Map<string, Moment>();
  for (const { moment } of Array.isArray(items) ? items : []) {
    if (moment && grading.counts(moment)) groups.set(groupOf(moment), moment);
  }
  if (groups.size === 0) {
    const last = own.evidence.actions?.findLast(({ actor }) => !actor);
    return [{ moment: last && momentOf(last), passed }];
  }
  if (passed || groups.size === 1) return [...groups.values()].map((moment) => ({ moment, passed }));
  const occasions: Occasion[] = [];
  for (const [group, moment] of groups) {
    const counts = (other: Moment | undefined): boolean => !!other && grading.counts(other) && groupOf(other) === group;
    const { kind } = (await decideWithoutJudge([{ ...check, when: undefined }], { ...grading, counts }))[0]!;
    if (kind === 'yes' || kind === 'no') occasions.push({ moment, passed: kind === 'yes' });
  }
  return occasions;
}
