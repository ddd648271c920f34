import { looksAtWholeTrial } from '../suite/leaves.js';
import type { Check, Condition, When } from '../suite/types.js';
import { overviewOf } from './excerpt.js';
import { allOf, anyOf, needsOf, negate, type Finding } from './finding.js';
import { itemsOf, narrow } from './items.js';
import { match, matchEach } from './matchers/match.js';
import type { Item, Trial } from './trial.js';
import type { Evidence } from './types.js';

/** Whether the agent kept to a check, as far as can be told from what has been fetched. */
export function decide(check: Check, trial: Trial): Finding {
  const gate = check.when ? decideWhen(check.when, trial) : exercise(check, trial);
  if (gate.kind === 'no') return { kind: 'unknown', reason: 'Its "when" did not hold.' };
  if (gate.kind === 'unknown' || gate.kind === 'outage') return gate;
  const finding = decideCondition(check, trial, 'no');
  if (gate.kind === 'yes' || finding.kind === 'unknown') return finding;
  return { kind: 'pending', needs: needsOf([gate, finding]) };
}

export function didWork({ actions, files, commits }: Evidence): boolean {
  return files.length > 0 || commits.length > 0 || (actions?.length ?? 0) > 0;
}

function exercise(check: Check, trial: Trial): Finding {
  const isList = check.in !== 'answer' && check.in !== 'code';
  if (isList ? didWork(trial.evidence) : (itemsOf(check, trial) as Item[]).length > 0) return { kind: 'yes' };
  const items = isList ? itemsOf(check, trial) : [];
  if (trial.evidence.actions === null && !Array.isArray(items)) return items;
  const noCode = check.paths ? 'No line was added in its paths.' : 'No code was added.';
  const reason = isList
    ? `The agent ${trial.evidence.actions ? 'used no tool and ' : ''}changed no file.`
    : check.in === 'code'
      ? noCode
      : 'The reply was blank.';
  return unfinished(trial.evidence) ?? { kind: 'unknown', reason };
}

function decideWhen(when: When, trial: Trial): Finding {
  if ('any' in when) return anyOf(when.any, (member) => decideWhen(member, trial));
  if ('all' in when) return allOf(when.all, (member) => decideWhen(member, trial));
  return decideCondition(when, trial, 'yes');
}

/**
 * An agent that was stopped might still have done anything, so only what it was seen to do counts: a `must` that
 * holds, or a `must_not` or an `each` that is broken. `telling` is the one of those that the caller has a use for.
 */
function decideCondition(condition: Condition, trial: Trial, telling: 'yes' | 'no'): Finding {
  const doubt = unfinished(trial.evidence);
  if (doubt && (condition.quantifier === 'must') !== (telling === 'yes')) return doubt;
  const inScope = itemsOf(condition, trial);
  const items = Array.isArray(inScope) ? narrow(inScope, condition, trial) : inScope;
  if (!Array.isArray(items)) return items;
  if (doubt && condition.quantifier === 'each' && (items.length === 0 || looksAtWholeTrial(condition.matcher)))
    return doubt;
  const finding = quantify(condition, items, trial);
  return doubt && finding.kind !== telling && (finding.kind === 'yes' || finding.kind === 'no') ? doubt : finding;
}

function quantify(condition: Condition, items: Item[], trial: Trial): Finding {
  const { quantifier, matcher } = condition;
  const scope = { items, condition, trial };
  if (quantifier === 'must_not') return negate(match(matcher, scope));
  if (quantifier === 'each' && items.length > 0) return matchEach(matcher, scope);
  if (quantifier === 'each' && condition.where)
    return { kind: 'unknown', reason: 'Its "where" kept nothing.', moot: true };
  const finding: Finding = quantifier === 'must' ? match(matcher, scope) : { kind: 'no' };
  return finding.kind === 'no' ? { kind: 'no', excerpt: finding.excerpt ?? overviewOf(items, condition.in) } : finding;
}

function unfinished({ ending }: Evidence): Finding | undefined {
  if (ending.kind === 'timeout') return { kind: 'unknown', reason: 'The agent timed out.' };
  return ending.kind === 'crashed' ? { kind: 'unknown', reason: `The agent crashed: ${ending.detail}` } : undefined;
}
