import { type Moment, momentOf } from '../evidence/moment.js';
import type { Check } from '../suite/types.js';
import { decide } from './decide.js';
import type { Finding, Occasion } from './finding.js';
import { itemsOf } from './items.js';
import type { Trial } from './trial.js';

/**
 * When, in one piece of work, a decided check was kept or broken. A duty has its occasions, or else the end of the
 * work. A ban applies throughout, so it has one occasion for each group of moments at which it could have been broken.
 */
export function occasionsOf(
  check: Check,
  finding: Extract<Finding, { kind: 'yes' | 'no' }>,
  trial: Trial,
  groupOf: (moment: Moment) => string,
): Occasion[] {
  if (finding.occasions) return finding.occasions;
  const passed = finding.kind === 'yes';
  const items = check.quantifier === 'must' ? [] : itemsOf(check, trial);
  const groups = new Map<string, Moment>();
  for (const { moment } of Array.isArray(items) ? items : []) {
    if (moment && trial.counts(moment)) groups.set(groupOf(moment), moment);
  }
  if (groups.size === 0) {
    const last = trial.evidence.actions?.findLast(({ actor }) => !actor);
    return [{ moment: last && momentOf(last), passed }];
  }
  return [...groups].flatMap(([group, moment]) => {
    if (passed || groups.size === 1) return { moment, passed };
    const counts = (other: Moment | undefined): boolean => !!other && trial.counts(other) && groupOf(other) === group;
    const { kind } = decide({ ...check, when: undefined }, { ...trial, counts });
    return kind === 'yes' || kind === 'no' ? { moment, passed: kind === 'yes' } : [];
  });
}
