import { looksAtWholeWork } from './leaves.js';
import type { Check, Condition, Matcher, Source, When } from './types.js';

const ITEMS: Record<Source, string> = {
  answer: 'the reply',
  code: 'the added code',
  commands: 'the commands',
  shell: 'the command lines',
  tools: 'the tools used',
  skills: 'the skills loaded',
  reads: 'the files read',
  edits: 'the files edited',
  files: 'the changed files',
  commits: 'the commit messages',
  dirty: "what became of the user's uncommitted work",
};

/** Drafted and saved checks use the regex `.` to ask for any item at all. */
const ANY_ITEM = 'something';

/** Says in words what a check wants. */
export function describeCheck(check: Check): string {
  // Without a rule, the description is already the check's title.
  return check.rule && check.description ? `${check.description} ${describeKeys(check)}` : describeKeys(check);
}

function describeKeys(check: Check): string {
  const { quantifier, matcher } = check;
  const isBan = quantifier === 'must_not' && !looksAtWholeWork(matcher);
  const demand = isBan ? `forbids ${describeBan(check)}` : `wants ${describeCondition(check)}`;
  const at = check.at ? `, each time that the agent runs ${describeMatcher(check.at.command)}` : '';
  const when = check.when ? ` It applies only if there is ${describeWhen(check.when)}.` : '';
  if (typeof matcher === 'string' || !('judge' in matcher)) return `The check ${demand}${at}.${when}`;
  const answer = quantifier === 'must_not' ? 'no' : 'yes';
  return `An AI model reads the work${at}, and must answer ${answer} to: "${gistOf(matcher.judge)}"${when}`;
}

/** A drafted question also lists its rule's headings and exceptions, which are for the judge. */
function gistOf(question: string): string {
  const [first, ...rest] = question.split('\n');
  const rule = rest.find((line) => line.startsWith('The rule: '));
  return rule ? `${first} ${rule}` : question;
}

function describeBan(condition: Condition): string {
  const banned = describeMatcher(condition.matcher);
  return `${banned === ANY_ITEM ? 'anything' : banned} in ${describeItems(condition)}`;
}

function describeWhen(when: When): string {
  if ('any' in when) return when.any.map(describeWhen).join(' or ');
  return 'all' in when ? when.all.map(describeWhen).join(' and ') : describeCondition(when);
}

function describeCondition(condition: Condition): string {
  const { quantifier, matcher } = condition;
  const wanted = describeMatcher(matcher);
  if (looksAtWholeWork(matcher)) return quantifier === 'must_not' ? `anything but ${wanted}` : wanted;
  const { in: source, change = 'changed', paths } = condition;
  if (wanted === ANY_ITEM && quantifier === 'must' && source === 'files')
    return `${change === 'added' ? 'an' : 'a'} ${change} file${paths ? ` under ${paths.join(', ')}` : ''}`;
  const items = describeItems(condition);
  if (quantifier === 'must_not') return `nothing in ${items}${wanted === ANY_ITEM ? '' : ` that is ${wanted}`}`;
  return `${wanted} in ${quantifier === 'each' ? 'each of ' : ''}${items}`;
}

function describeItems({ in: source, part, change, paths, where, succeeded, after, before, turn }: Condition): string {
  const landmark = (bound: string | { command: Matcher }): string =>
    typeof bound === 'string' ? `the ${bound.replace('-', ' ')}` : `the command ${describeMatcher(bound.command)}`;
  return [
    change && source === 'files' ? `the ${change} files` : ITEMS[source],
    part && `(the ${part} only)`,
    paths && `under ${paths.join(', ')}`,
    where && `with ${describeMatcher(where)}`,
    succeeded !== undefined && `that ${succeeded ? 'succeeded' : 'failed'}`,
    after && `after ${landmark(after)}`,
    before && `before ${landmark(before)}`,
    turn && `in turn ${turn}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Describes what a matcher looks for, in words. */
export function describeMatcher(matcher: Matcher): string {
  if (typeof matcher === 'string') return `"${matcher}"`;
  if ('any' in matcher) return matcher.any.map(describeMatcher).join(' or ');
  if ('all' in matcher) return matcher.all.map(describeMatcher).join(' and ');
  if ('not' in matcher) return `something other than ${describeMatcher(matcher.not)}`;
  if ('regex' in matcher) return matcher.regex === '.' ? ANY_ITEM : `a match for /${matcher.regex}/`;
  if ('glob' in matcher) return `a path like ${matcher.glob}`;
  if ('run' in matcher) return `success of "${matcher.run}"`;
  if ('judge' in matcher) return `a yes to "${matcher.judge}"`;
  return typeof matcher.ast === 'string' ? `code like ${matcher.ast}` : "code that fits the check's syntax pattern";
}
