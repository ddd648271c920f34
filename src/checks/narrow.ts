import type { Condition, Matcher } from '../suite/types.js';
import { actionItemsOf } from './action-items.js';
import { type Decision, needsOf } from './decision.js';
import type { Grading } from './grading.js';
import type { Item } from './item.js';
import { match } from './matchers/match.js';

/** Returns the items that `where` keeps, or the reason why that is unknown. */
export function narrow(items: Item[], condition: Condition, grading: Grading): Item[] | Decision {
  const { where } = condition;
  if (where === undefined) return items;
  const decisions = items.map((item) => match(where, { items: [item], condition, grading }));
  const needs = needsOf(decisions);
  if (needs.length > 0) return { kind: 'pending', needs };
  return (
    decisions.find(({ kind }) => kind === 'outage') ?? items.flatMap((item, index) => keptBy(decisions[index]!, item))
  );
}

/** Returns the commands so far that match. Those that only may match carry a doubt. */
export function commandsMatching(matcher: Matcher, grading: Grading): Item[] {
  const condition: Condition = { in: 'commands', quantifier: 'must', matcher };
  return actionItemsOf('commands', grading.timeline)
    .filter(({ step, isIndirect }) => !isIndirect && step! <= (grading.upTo ?? Infinity))
    .flatMap((item) => keptBy(match(matcher, { items: [item], condition, grading }), item));
}

function keptBy(decision: Decision, item: Item): Item | [] {
  if (decision.kind === 'yes') return item;
  return decision.kind === 'unknown' && !decision.moot ? doubted(item, decision.reason) : [];
}

export function doubted(item: Item, reason: string): Item {
  return { ...item, doubt: item.doubt ?? reason };
}
