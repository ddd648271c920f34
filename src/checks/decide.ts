import type { Evidence } from '../evidence/evidence.js';
import { ACTION_SOURCES, conditionsOf, looksAtWholeTrial } from '../suite/leaves.js';
import type { Check, Condition, Matcher, When } from '../suite/types.js';
import { clip, excerptOf, missingFrom } from './excerpt.js';
import { allOf, anyOf, type Finding, needsOf, negate } from './finding.js';
import { commandsMatching, gapIn, itemsOf, narrow, unknownActions } from './items.js';
import { match, matchEach } from './matchers/match.js';
import type { Item, Scope, Trial } from './trial.js';

/** The time that it takes to order actions and changes grows with the square of their number. */
const MOST_ORDERED_ACTIONS = 5000;

/** Whether the agent kept to a check, as far as can be told from what has been fetched. */
export function decide(check: Check, trial: Trial): Finding {
  const needsOrder = check.at || conditionsOf(check).some(({ after, before }) => after ?? before);
  if (needsOrder && (trial.evidence.actions?.length ?? 0) > MOST_ORDERED_ACTIONS)
    return { kind: 'unknown', reason: `The work has over ${MOST_ORDERED_ACTIONS} actions, too many to put in order.` };
  const own = check.isStanding ? { ...trial, isStanding: true } : trial;
  return check.at ? decideAtEach(check, check.at.command, own) : decideOnce(check, own);
}

function decideOnce(check: Check, trial: Trial): Finding {
  const gate = check.when ? decideWhen(check.when, trial) : exercise(check, trial);
  if (gate.kind === 'no') return { kind: 'unknown', reason: 'Its "when" did not hold.', moot: true };
  if (gate.kind === 'unknown' || gate.kind === 'outage') return gate;
  const finding = withoutOccasion(check, trial) ?? decideCondition(check, trial, 'no');
  if (gate.kind === 'yes' || finding.kind === 'unknown') return finding;
  return { kind: 'pending', needs: needsOf([gate, finding]) };
}

/** Work with several occasions counts once, and fails if any of them does. */
function decideAtEach(check: Check, occasion: Matcher, trial: Trial): Finding {
  const unknown = unknownActions('commands', trial);
  if (unknown) return unknown;
  const items = commandsMatching(occasion, trial).filter(({ moment }) => trial.counts(moment));
  const findings = items.flatMap((item): Finding | [] => {
    const finding = decideOnce(check, { ...trial, upTo: item.step });
    if (finding.kind === 'unknown' && finding.moot) return [];
    if (item.doubt) return finding.kind === 'yes' ? [] : { kind: 'unknown', reason: item.doubt };
    if (finding.kind !== 'yes' && finding.kind !== 'no') return finding;
    const { text, moment } = excerptOf(item);
    const { kind, excerpt } = finding;
    const occasions = [{ moment, passed: kind === 'yes' }];
    if (!excerpt?.isMissing) return { ...finding, occasions };
    return { kind, occasions, excerpt: { ...excerpt, moment, text: clip(`At "${text}": ${excerpt.text}`) } };
  });
  const occasions = findings.flatMap((finding) => ('occasions' in finding && finding.occasions) || []);
  const overall = allOf(findings, (finding) => finding);
  if (overall.kind === 'no') return { ...overall, occasions };
  if (overall.kind !== 'yes') return overall;
  const none: Finding = { kind: 'unknown', reason: 'The occasion that "at" names did not arise.', moot: true };
  return unfinished(trial) ?? (occasions.length > 0 ? { ...overall, occasions } : none);
}

/** A case was written to bring its checks' occasion. A standing check is tried on any work, which may lack it. */
function withoutOccasion(check: Check, trial: Trial): Finding | undefined {
  const { isStanding, in: source, quantifier, after, before } = check;
  const { evidence, upTo, counts } = trial;
  if (evidence.isOngoing && quantifier === 'must' && upTo === undefined && before === undefined)
    return { kind: 'unknown', reason: 'The conversation ends in the middle of the work.' };
  if (!isStanding) return undefined;
  const moot = (reason: string): Finding => ({ kind: 'unknown', reason, moot: true });
  const needsEdit = after === 'last-edit' || before === 'first-edit';
  if (needsEdit && !evidence.files.some(({ moment }) => upTo !== undefined || counts(moment)))
    return moot('No file was changed.');
  const needsItem = quantifier === 'each' || source === 'code' || (quantifier === 'must_not' && source === 'commits');
  const items = needsItem && itemsOf(check, trial);
  const isEmpty = Array.isArray(items) && !items.some(({ moment }) => counts(moment));
  return isEmpty ? moot(`There was nothing in the ${source} to check.`) : undefined;
}

export function didWork({ actions, files, commits }: Evidence): boolean {
  return files.length > 0 || commits.length > 0 || (actions?.length ?? 0) > 0;
}

function exercise(check: Check, trial: Trial): Finding {
  const isList = check.in !== 'answer' && check.in !== 'code';
  const unknown = ACTION_SOURCES.includes(check.in) && unknownActions(check.in, trial);
  if (unknown) return unknown;
  if (isList ? didWork(trial.evidence) : (itemsOf(check, trial) as Item[]).length > 0) return { kind: 'yes' };
  const noCode = check.paths ? 'No line was added in its paths.' : 'No code was added.';
  const reason = isList
    ? `The agent ${trial.evidence.actions ? 'used no tool and ' : ''}changed no file.`
    : check.in === 'code'
      ? noCode
      : 'The reply was blank.';
  return unfinished(trial) ?? { kind: 'unknown', reason, moot: true };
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
  const doubt = unfinished(trial);
  if (doubt && (condition.quantifier === 'must') !== (telling === 'yes')) return doubt;
  const inScope = itemsOf(condition, trial);
  if (!Array.isArray(inScope)) return inScope;
  const seesAll = telling === 'yes' ? trial.upTo !== undefined : condition.quantifier === 'must';
  const items = narrow(seesAll ? inScope : inScope.filter(({ moment }) => trial.counts(moment)), condition, trial);
  if (!Array.isArray(items)) return items;
  if (doubt && condition.quantifier === 'each' && (items.length === 0 || looksAtWholeTrial(condition.matcher)))
    return doubt;
  const finding = quantify(condition, items, trial, telling);
  return doubt && finding.kind !== telling && (finding.kind === 'yes' || finding.kind === 'no') ? doubt : finding;
}

function quantify(condition: Condition, items: Item[], trial: Trial, telling: 'yes' | 'no'): Finding {
  const failsOn = condition.quantifier === 'must_not' ? 'yes' : 'no';
  const scope: Scope = { items, condition, trial, ...(telling === 'no' && { failsOn }) };
  const finding = condition.quantifier === 'each' ? matchAll(scope) : matchAny(scope);
  const isFoundNowhere = finding.kind === (condition.quantifier === 'each' ? 'yes' : 'no');
  const gap = isFoundNowhere && gapIn(condition, trial.evidence);
  // A `when` that is not seen to hold brings no occasion.
  if (gap)
    return {
      kind: 'unknown',
      reason: gap,
      ...(telling === 'yes' && gap === trial.evidence.gaps?.generated && { moot: true }),
    };
  if (condition.quantifier === 'must_not') return negate(finding);
  return finding.kind === 'no' ? { kind: 'no', excerpt: finding.excerpt ?? missingFrom(items, condition) } : finding;
}

function matchAny(scope: Scope): Finding {
  const { matcher } = scope.condition;
  const sure = match(matcher, { ...scope, items: scope.items.filter(({ doubt }) => !doubt) });
  const doubtful = scope.items.filter(({ doubt }) => doubt);
  if (sure.kind !== 'no' || doubtful.length === 0) return sure;
  const withDoubtful = match(matcher, scope);
  if (withDoubtful.kind !== 'yes') return withDoubtful;
  const cause = doubtful.find((item) => match(matcher, { ...scope, items: [item] }).kind === 'yes') ?? doubtful[0]!;
  return { kind: 'unknown', reason: cause.doubt! };
}

function matchAll(scope: Scope): Finding {
  const { items, condition } = scope;
  if (items.length === 0)
    return condition.where ? { kind: 'unknown', reason: 'Its "where" kept nothing.', moot: true } : { kind: 'no' };
  const sure = items.filter(({ doubt }) => !doubt);
  const finding = matchEach(condition.matcher, { ...scope, items: sure });
  if (finding.kind !== 'yes') return finding;
  const breaks = (item: Item): boolean => matchEach(condition.matcher, { ...scope, items: [item] }).kind !== 'yes';
  const cause = items.find((item) => item.doubt && (sure.length === 0 || breaks(item)));
  return cause ? { kind: 'unknown', reason: cause.doubt! } : finding;
}

/** The work up to an occasion is whole, however the agent ended. */
function unfinished({ evidence: { ending }, upTo }: Trial): Finding | undefined {
  if (upTo !== undefined) return undefined;
  if (ending.kind === 'timeout') return { kind: 'unknown', reason: 'The agent timed out.' };
  return ending.kind === 'crashed' ? { kind: 'unknown', reason: `The agent crashed: ${ending.detail}` } : undefined;
}
