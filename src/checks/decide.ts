import type { Evidence } from '../evidence/evidence.js';
import { ACTION_SOURCES, conditionsOf, looksAtWholeWork } from '../suite/leaves.js';
import type { Check, Condition, Matcher, When } from '../suite/types.js';
import { allOf, anyOf, type Decision, needsOf, negate } from './decision.js';
import { clipExcerpt, excerptOf, missingFrom } from './excerpt.js';
import { gapIn, unknownActions } from './gaps.js';
import type { Grading, MatchInput } from './grading.js';
import type { Item } from './item.js';
import { itemsOf } from './items.js';
import { commandsMatching, narrow } from './narrow.js';
import { withinTurn, wholeOf } from './turn.js';
import { match, matchEach } from './matchers/match.js';

/** The time that it takes to order actions and changes grows with the square of their number. */
const MOST_ORDERED_ACTIONS = 5000;

/** Decides whether the agent kept to a check, as far as the results fetched so far can tell. */
export function decide(check: Check, grading: Grading): Decision {
  if (needsOrder(check) && isTooLongToOrder(grading))
    return { kind: 'unknown', reason: `The work has over ${MOST_ORDERED_ACTIONS} actions, too many to put in order.` };
  const own = withinTurn(check.turn, check.isStanding ? { ...grading, isStanding: true } : grading);
  if ('kind' in own) return own;
  return check.at ? decideAtEach(check, check.at.command, own) : decideOnce(check, own);
}

/** Works out what a check needs of the timeline, which is slow for long work, and leaves it cached. */
export function prepareTimeline(check: Check, grading: Grading): void {
  const { timeline } = grading;
  if (needsOrder(check) && !isTooLongToOrder(grading)) timeline.lastEdit();
  if (check.at || conditionsOf(check).some((one) => ACTION_SOURCES.includes(one.in))) void timeline.steps;
}

function needsOrder(check: Check): boolean {
  return check.at !== undefined || conditionsOf(check).some(({ after, before }) => after ?? before);
}

function isTooLongToOrder({ evidence }: Grading): boolean {
  return (evidence.actions?.length ?? 0) > MOST_ORDERED_ACTIONS;
}

function decideOnce(check: Check, grading: Grading): Decision {
  const gate = check.when ? decideWhen(check.when, grading) : exercise(check, grading);
  if (gate.kind === 'no') return { kind: 'unknown', reason: 'The work did not call for it.', moot: true };
  if (gate.kind === 'unknown' || gate.kind === 'outage') return gate;
  const decision = withoutOccasion(check, grading) ?? decideCondition(check, grading, 'no');
  if (gate.kind === 'yes' || decision.kind === 'unknown') return decision;
  return { kind: 'pending', needs: needsOf([gate, decision]) };
}

/** Work with several occasions counts once, and fails if any of them does. */
function decideAtEach(check: Check, occasion: Matcher, grading: Grading): Decision {
  const unknown = unknownActions('commands', grading);
  if (unknown) return unknown;
  const items = commandsMatching(occasion, grading).filter(({ moment }) => grading.counts(moment));
  const decisions = items.flatMap((item): Decision | [] => {
    const decision = decideOnce(check, { ...grading, upTo: item.step });
    if (decision.kind === 'unknown' && decision.moot) return [];
    if (item.doubt) return decision.kind === 'yes' ? [] : { kind: 'unknown', reason: item.doubt };
    if (decision.kind !== 'yes' && decision.kind !== 'no') return decision;
    const { text, moment } = excerptOf(item);
    const { kind, excerpt } = decision;
    const occasions = [{ moment, passed: kind === 'yes' }];
    if (!excerpt?.isMissing) return { ...decision, occasions };
    return { kind, occasions, excerpt: { ...excerpt, moment, text: clipExcerpt(`At "${text}": ${excerpt.text}`) } };
  });
  const occasions = decisions.flatMap((decision) => ('occasions' in decision && decision.occasions) || []);
  const overall = allOf(decisions, (decision) => decision);
  if (overall.kind === 'no') return { ...overall, occasions };
  if (overall.kind !== 'yes') return overall;
  const none: Decision = { kind: 'unknown', reason: 'The occasion that "at" names did not arise.', moot: true };
  return unfinished(grading) ?? (occasions.length > 0 ? { ...overall, occasions } : none);
}

/** A case is written so that its checks apply. A standing check is tried on any work, where it may not apply. */
function withoutOccasion(check: Check, grading: Grading): Decision | undefined {
  const { isStanding, in: source, quantifier, before } = check;
  const { evidence, upTo, counts } = grading;
  if (evidence.isOngoing && quantifier === 'must' && upTo === undefined && before === undefined)
    return { kind: 'unknown', reason: 'The conversation ends in the middle of the work.' };
  if (!isStanding) return undefined;
  const moot = (reason: string): Decision => ({ kind: 'unknown', reason, moot: true });
  if (needsChange(check)) {
    const changed = evidence.files.filter(({ moment }) => upTo !== undefined || counts(moment));
    if (changed.length === 0) return moot('No file was changed.');
    if (changed.every((file) => grading.timeline.mayBeUndone(file, upTo)))
      return { kind: 'unknown', reason: 'There is no telling whether git undid every change.' };
  }
  const items = needsItem(check) && itemsOf(check, grading);
  const isEmpty = Array.isArray(items) && !items.some(({ moment }) => counts(moment));
  return isEmpty ? moot(`There was nothing in the ${source} to check.`) : undefined;
}

/** Such a standing check has no occasion in work that changed no file. */
export function needsChange({ after, before }: Condition): boolean {
  return after === 'last-edit' || before === 'first-edit';
}

/** Such a standing check has no occasion where its source has no item. */
export function needsItem({ in: source, quantifier }: Condition): boolean {
  return quantifier === 'each' || source === 'code' || (quantifier === 'must_not' && source === 'commits');
}

export function didWork({ actions, files, commits }: Evidence): boolean {
  return files.length > 0 || commits.length > 0 || (actions?.length ?? 0) > 0;
}

function exercise(check: Check, grading: Grading): Decision {
  const isList = check.in !== 'answer' && check.in !== 'code';
  const unknown = ACTION_SOURCES.includes(check.in) && unknownActions(check.in, grading);
  if (unknown) return unknown;
  // An agent may rightly use no tool in one turn, as when it asks first.
  if (isList ? didWork(wholeOf(grading).evidence) : (itemsOf(check, grading) as Item[]).length > 0)
    return { kind: 'yes' };
  const noCode = check.paths ? 'No line was added in its paths.' : 'No code was added.';
  const reason = isList
    ? `The agent ${grading.evidence.actions ? 'used no tool and ' : ''}changed no file.`
    : check.in === 'code'
      ? noCode
      : 'The reply was blank.';
  return unfinished(grading) ?? { kind: 'unknown', reason, moot: true };
}

function decideWhen(when: When, grading: Grading): Decision {
  if ('any' in when) return anyOf(when.any, (member) => decideWhen(member, grading));
  if ('all' in when) return allOf(when.all, (member) => decideWhen(member, grading));
  const own = withinTurn(when.turn, grading);
  return 'kind' in own ? own : decideCondition(when, own, 'yes');
}

/**
 * An agent that was stopped might still have done anything, so only what it was seen to do counts: a `must` that holds,
 * or a `must_not` or an `each` that is broken. `telling` is the result that matters to the caller, which is yes for a
 * `when` and no for the check itself.
 */
function decideCondition(condition: Condition, grading: Grading, telling: 'yes' | 'no'): Decision {
  const doubt = unfinished(grading);
  if (doubt && (condition.quantifier === 'must') !== (telling === 'yes')) return doubt;
  const inScope = itemsOf(condition, grading);
  if (!Array.isArray(inScope)) return inScope;
  const seesAll = telling === 'yes' ? grading.upTo !== undefined : condition.quantifier === 'must';
  const items = narrow(seesAll ? inScope : inScope.filter(({ moment }) => grading.counts(moment)), condition, grading);
  if (!Array.isArray(items)) return items;
  if (doubt && condition.quantifier === 'each' && (items.length === 0 || looksAtWholeWork(condition.matcher)))
    return doubt;
  const decision = quantify(condition, items, grading, telling);
  return doubt && decision.kind !== telling && (decision.kind === 'yes' || decision.kind === 'no') ? doubt : decision;
}

function quantify(condition: Condition, items: Item[], grading: Grading, telling: 'yes' | 'no'): Decision {
  const failsOn = condition.quantifier === 'must_not' ? 'yes' : 'no';
  const scope: MatchInput = { items, condition, grading, ...(telling === 'no' && { failsOn }) };
  const decision = condition.quantifier === 'each' ? matchAll(scope) : matchAny(scope);
  const isFoundNowhere = decision.kind === (condition.quantifier === 'each' ? 'yes' : 'no');
  const gap = isFoundNowhere && gapIn(condition, grading.evidence);
  // Finding nothing proves nothing if the evidence has a gap.
  if (gap)
    return {
      kind: 'unknown',
      reason: gap,
      ...(telling === 'yes' && gap === grading.evidence.gaps?.generated && { moot: true }),
    };
  if (condition.quantifier === 'must_not') return negate(decision);
  return decision.kind === 'no' ? { kind: 'no', excerpt: decision.excerpt ?? missingFrom(items, condition) } : decision;
}

function matchAny(scope: MatchInput): Decision {
  const { matcher } = scope.condition;
  const sure = match(matcher, { ...scope, items: scope.items.filter(({ doubt }) => !doubt) });
  const doubtful = scope.items.filter(({ doubt }) => doubt);
  if (sure.kind !== 'no' || doubtful.length === 0) return sure;
  const withDoubtful = match(matcher, scope);
  if (withDoubtful.kind !== 'yes') return withDoubtful;
  const cause = doubtful.find((item) => match(matcher, { ...scope, items: [item] }).kind === 'yes') ?? doubtful[0]!;
  return { kind: 'unknown', reason: cause.doubt! };
}

function matchAll(scope: MatchInput): Decision {
  const { items, condition } = scope;
  if (items.length === 0 && condition.in === 'dirty')
    return {
      kind: 'unknown',
      reason: gapIn(condition, scope.grading.evidence) ?? 'No uncommitted work was left in scope.',
    };
  if (items.length === 0)
    return condition.where ? { kind: 'unknown', reason: 'Its "where" kept nothing.', moot: true } : { kind: 'no' };
  const sure = items.filter(({ doubt }) => !doubt);
  const decision = matchEach(condition.matcher, { ...scope, items: sure });
  if (decision.kind !== 'yes') return decision;
  const breaks = (item: Item): boolean => matchEach(condition.matcher, { ...scope, items: [item] }).kind !== 'yes';
  const cause = items.find((item) => item.doubt && (sure.length === 0 || breaks(item)));
  return cause ? { kind: 'unknown', reason: cause.doubt! } : decision;
}

/** Returns an unknown if the agent was stopped. The work up to an occasion is complete, however the agent ended. */
function unfinished({ evidence: { ending }, upTo }: Grading): Decision | undefined {
  if (upTo !== undefined) return undefined;
  if (ending.kind === 'timeout') return { kind: 'unknown', reason: 'The agent timed out.' };
  return ending.kind === 'crashed' ? { kind: 'unknown', reason: `The agent crashed: ${ending.detail}` } : undefined;
}
