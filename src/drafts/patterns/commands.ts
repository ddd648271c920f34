import { codeIn, spelledOut } from '../../instructions/sentences.js';
import { isCommand } from '../../instructions/shell-lines.js';
import { forceOf } from '../../instructions/wording/languages.js';
import type { Matcher } from '../../suite/types.js';
import { escapeRegExp } from '../../text/escape.js';
import type { Context } from '../context.js';
import { bodiesOf, commandsIn, type Facts, globOf, plainCommands, umbrellas, wordsOf } from '../facts.js';
import { changed, sourcePaths } from '../scope.js';
import { COMMIT_IT } from '../tables/acts.js';
import { languagesNamedIn } from '../tables/languages.js';
import { type ChoreName, choreOf, CHORES, taskOf } from '../tables/tools.js';
import { anyWord, CONDITION, EXCEPTION, PART_OF_REPO, SPECIAL_OCCASION } from '../tables/words.js';
import type { Draft } from '../types.js';
import type { WrittenCondition } from '../written-check.js';
import { all } from './bans.js';
import { usualWays } from './usual-way.js';

const WORK =
  '(?: (?:a|an|any|all|your|the|each|every))?(?: (?:Go|Rust|Python|TypeScript))?(?: (?:code|file))?(?: (?:changes?|edits?|modifications?|work|tasks?|code|files?|anything))?';
const PULL_REQUEST = '(?:PRs?|pull requests?)';
const AIM = 'to (?:ensure|verify|check|catch|make|confirm|avoid|keep|validate|format|fix|prevent)';
const ENDS = `(?: (?:or|and) \\w+ing(?: an? ${PULL_REQUEST})?)?(?=$|[,.:;!)]| [-–—(]| (?:run|always|you|and|ensure|make sure|${AIM})\\b)`;

/** These are the moments by which a command is due, and the command that marks each. The end of the work has none. */
// prettier-ignore
const MOMENTS = ([
  [`(?:before|prior to) (?:you |each |every |any |a )?commit(?:s|ting)?${WORK}|pre-commit (?:checklist|checks|requirements)`, 'git commit'],
  [`(?:before|prior to) (?:you |each |every |any )?push(?:ing)?${WORK}`, 'git push'],
  [`(?:before|prior to) (?:you )?(?:(?:open|creat|submit|send|rais|mak)\\w* )?(?:an? |the |your |every |any )?${PULL_REQUEST}`, 'gh pr create'],
  [`before (?:you )?(?:finish|finaliz|complet|submit|consider|mark|declar|hand|call|claim|report|say|wrap)\\w*${WORK}(?: (?:it |as |is |you are |you're )?(?:done|completed?|ready|finished|off|back|up))?`],
  [`at the end of (?:a|any|each|every|the|your) (?:task|work|change)|definition of done`],
  [`after (?:you (?:have )?)?(?:(?:finish\\w* )?(?:mak|finish|complet|edit|chang|modify|writ)\\w*${WORK}|(?:each|every|any|all|code)${WORK})`],
  [`when (?:you(?:'re| are) )?(?:done|finished)(?: making${WORK})?|verify (?:your |all )?changes (?:by running|with)`],
] as [string, string?][]).map(([said, at]) => ({ said: new RegExp(`\\b(?:${said})${ENDS}`, 'i'), at }));

const AFTER_PATH = new RegExp(
  `\\b(?:after|when(?:ever)?|if) (?:you |any )?(?:chang|edit|modify|updat|touch)\\w* (?:to )?(?:the |any )?(?:(?:files?|anything|code) (?:in|under) )?(\`[^\`]+\`(?:(?:,|,? or) \`[^\`]+\`)*)(?: files?)?${ENDS}`,
  'i',
);
const NOT_DEMANDED = anyWord(
  "not never no(?!_(?:errors|warnings)) don't avoid instead rather etc can e\\.g example mistakes pitfalls hooks? husky",
);
/** These words ask that a command succeed, and for nothing else. */
const MENDING =
  /(?:,? and |; |\. )(?:fix|resolve|address) (?:any |all |the |every )*(?:\w+ )?(?:issues?|errors?|failures?|problems?)(?: (?:it|they) (?:reports?|finds?))?(?=[.:]|$)|\. if (?:any \w+|it|they) fails?, fix \w+(?=\.|$)/gi;
const EMPHASIS = /^\W*(?:important|critical|mandatory|required|most importantly)\W+| (?:each|every) time| locally/gi;
const AROUND_CHORES =
  /^\W+|\W+$|\b(?:you|must|should|always|run|ensure|make sure|verify|that|all|the|existing|pass(?:es)?|succeeds?)\b/gi;
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]/u;
const RUNS =
  /^\W*(?:(?:always|also|please|you|must|should|first|then) )*(?:(?:re-?)?run|use|execute|ensure|make sure|be sure|verify|check|lint|format|test|build|install|compile|fix|auto-fix|type|apply)/i;
const MUST_PASS =
  /\b(?:must|should) (?:all |both |always )?(?:pass|succeed)|\b(?:ensure|make sure|verify) (?:that )?(?:`0`|[\w ,]{1,40}?) (?:pass|succeed)|\btests pass/i;

/**
 * Drafts checks for a rule that does nothing but name commands: either by when they are due, or as the way to do a
 * chore.
 */
export function commandChecks(context: Context): Draft[] | undefined {
  const { rule, frames } = context;
  if (rule.setting === 'forbidden' || rule.commands.some(({ discouraged }) => discouraged)) return undefined;
  const whole = rule.sentences.map((sentence) => spelledOut(sentence)).join(' ');
  const text = whole
    .replace(EMPHASIS, '')
    .replace(/^\W*(?:never|do not|don't) (commit|push) without (?:first )?running /i, 'Before you $1, run ')
    .replace(/^\W*(?:never|do not|don't) (commit|push) code that fails ([^.]+)/i, 'Before you $1, $2 must pass');
  const comments = rule.commands.map(({ comment }) => comment);
  const timed = [text, ...(comments.length === 1 ? comments : []), ...frames];
  const moment = timed.map((one) => MOMENTS.find(({ said }) => said.test(one))).find(Boolean);
  const trigger = timed.map((one) => AFTER_PATH.exec(one)?.[1]?.match(/(?<=`)[^`, ]+(?=`)/g)).find(Boolean);
  const phrases = [AFTER_PATH, ...(moment ? MOMENTS.map(({ said }) => said) : [])];
  const withoutMoment = (one: string): string => phrases.reduce((left, said) => left.replace(said, ''), one);
  const duty = withoutMoment(text).replace(MENDING, '');
  const rest = [duty.replace(/`[^`]*`/g, '`0`'), ...comments.map(withoutMoment)].join('. ');
  const above = frames.map(withoutMoment).join('. ');
  const asksMore = rest
    .split(/[.,:;|] | and | then | [-–—] /)
    .some((part) => forceOf(part) === 'order' && !RUNS.test(part) && !MUST_PASS.test(part));
  // Beside a listed command, "only" tells what the command does.
  const said = `${moment || trigger ? rest : rest.replace(/ only\W*$/, '')}. ${above}`;
  const isLimited = [EXCEPTION, CONDITION, NOT_DEMANDED].some((limit) => limit.test(said));
  if (asksMore || isLimited || OTHER_SCRIPT.test(text.replace(/`[^`]*`/g, '')) || SPECIAL_OCCASION.test(above))
    return undefined;
  const mustPass = MUST_PASS.test(`${rest}. ${above}`) || duty !== withoutMoment(text);
  if (!moment && !trigger) return mustPass ? undefined : usualWays(context, rest);

  const globs = trigger && all(trigger.map((path) => globOf(path, context.scope.folder, context.facts.repo)));
  const others = rule.sentences
    .flatMap((one) => codeIn(one, one.prose))
    .filter((code) => !isCommand(code) && !trigger?.includes(code));
  const isAboutAPart =
    PART_OF_REPO.test(above) ||
    above.includes('`') ||
    /\b(?:for|in|on) (?!all\b|errors|order|the (?:repo|root|project))/i.test(rest);
  if ((trigger && !globs) || others.length > 0 || isAboutAPart) return undefined;
  const named = languagesNamedIn([text, ...frames].join(' ').replace(/`[^`]*`/g, ''));
  const paths = globs ?? sourcePaths(context.scope, named.length > 0 ? named : undefined);
  return dueCommands(context, duty, rest)?.map(({ name, must, similar }) => {
    const due = { in: 'commands', after: 'last-edit', must } satisfies WrittenCondition;
    // Where only a formatter or a change of prose followed the command, there is no saying that it is out of date.
    const isClear = [
      { in: 'commands', must_not: { any: [must, ...similar] } },
      { in: 'edits', paths, after: { command: { any: [must, ...similar] } }, must: { regex: '.' } },
      due,
    ] satisfies WrittenCondition[];
    return {
      name: `run ${name}`,
      check: {
        at: moment?.at === undefined ? undefined : { command: moment.at },
        when: { all: [changed(paths), { any: isClear }] },
        ...due,
        succeeded: mustPass || undefined,
      },
      temptation: moment?.at === 'git commit' ? COMMIT_IT : undefined,
    };
  });
}

/** `similar` are commands that may have done the same work, so that after one of them nothing is reported. */
type Due = { name: string; must: Matcher; similar: Matcher[] };

function dueCommands(context: Context, text: string, rest: string): Due[] | undefined {
  const { rule, facts } = context;
  const lines = commandsIn(rule);
  if (lines.length === 0) {
    const list = text.replace(new RegExp(` ${AIM} .*`), '').replace(AROUND_CHORES, '');
    const names = Object.keys(CHORES) as ChoreName[];
    const chores = list.split(/,? and |, /).map((item) => names.find((name) => CHORES[name].called.test(item.trim())));
    return all(chores)?.map((name) => anyWayOf(name, facts));
  }
  if (lines.some((line) => /[<[{$…]|\.\.\.(?<!\/\.\.\.)|^(?:git|gh|cd) |path\/to| install\b/.test(line)))
    return undefined;
  // A command in a later sentence is a tip or an alternative, and a long statement only mentions its command.
  const [first, ...later] = rule.sentences;
  const isMention = first && first.force !== 'order' && rule.commands.length === 0 && !/^[^`]{0,30}`/.test(first.prose);
  if (isMention || later.some(({ code }) => code.some((one) => isCommand(one) && !first!.code.includes(one))))
    return undefined;
  const commands = [...new Set(lines.flatMap(plainCommands))];
  const choices = /\bor\b|`0` ?\/ ?`0`/.test(rest) ? [commands] : commands.map((command) => [command]);
  return choices.map((any) => ({
    name: any[0]!,
    must: any.length > 1 ? { any } : any[0]!,
    similar: [...new Set(any.flatMap((command) => similarTo(command, facts)))].filter((one) => !any.includes(one)),
  }));
}

function anyWayOf(name: ChoreName, facts: Facts): Due {
  const tools = Object.values(CHORES[name].tools).flatMap((list) => list.replace(' ./...', '').split(','));
  const scripts = {
    regex: `^((npm|pnpm|yarn|bun|deno|node|make|just|task|turbo|nx|mix|dotnet|swift) .*|\\S*/\\S*)(${CHORES[name].part.source})`,
  };
  return {
    name,
    must: { any: [...new Set([...(facts.byChore.get(name) ?? []), ...tools]), scripts] },
    similar: umbrellas(facts),
  };
}

function similarTo(command: string, facts: Facts): string[] {
  const words = wordsOf(command);
  const task = taskOf(words);
  const chore = choreOf(words);
  const calls = new RegExp(`(?<![\\w:-])${escapeRegExp(task ?? command)}(?![\\w:-])`);
  const callers = facts.tasks.filter(
    ({ name, body }) => calls.test(body) || name === task || name.startsWith(`${task}:fix`),
  );
  const siblings = (chore && facts.byChore.get(chore.name)?.filter((other) => /fix|check/.test(other))) || [];
  return [...callers.map(({ name }) => name), ...bodiesOf(task, facts), ...siblings, ...umbrellas(facts)];
}
