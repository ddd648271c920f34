import type { Decision } from '../decision.js';
import type { MatchInput } from '../grading.js';
import type { Item } from '../item.js';

/**
 * An edit to a line that already held a banned thing did not add that thing. The lines that it replaced then hold the
 * pattern at least as often, and the ban gets no verdict.
 */
export function unlessKept(pattern: RegExp, item: Item, { condition }: MatchInput, found: Decision): Decision {
  if (item.replaced === undefined || condition.quantifier !== 'must_not') return found;
  const everywhere = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, '')}g`);
  const countIn = (text: string): number => text.match(everywhere)?.length ?? 0;
  if (countIn(item.text) > countIn(item.replaced)) return found;
  return {
    kind: 'unknown',
    reason: `The work changed lines of ${item.place} that seem to have broken the rule before.`,
  };
}
