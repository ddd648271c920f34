import { codeIn, spelledOut } from '../../instructions/sentences.js';
import { isCommand } from '../../instructions/shell-lines.js';
import { forceOf } from '../../instructions/wording/languages.js';
import type { Matcher } from '../../suite/types.js';
import { escapeRegExp } from '../../text/escape.js';
import type { Context } from '../context.js';
import { commandsIn, type Facts, globOf, matches, plainCommands, wordsOf } from '../facts.js';
import { changed, sourcePaths } from '../scope.js';
import { COMMIT_IT } from '../tables/acts.js';
import { languagesNamedIn } from '../tables/languages.js';
import { type ChoreName, choreOf, CHORES, ECOSYSTEMS, PACKAGE_MANAGERS, taskOf, wholeRunOf } from '../tables/tools.js';
import { anyWord, CONDITION, EXCEPTION, SPECIAL_OCCASION } from '../tables/words.js';
import type { Draft } from '../types.js';
import type { WrittenCondition } from '../written-check.js';

const WORK =
  '(?: (?:a|an|any|all|your|the|each|every))?(?: (?:Go|Rust|Python|TypeScript))?(?: (?:code|file))?(?: (?:changes?|edits?|work|task|code))?';
const PULL_REQUEST = '(?:PRs?|pull requests?)';
const ENDS = `(?: or \\w+ing(?: an? ${PULL_REQUEST})?)?(?=$|[,.:;!)]| [-–—(]| (?:run|always|you|and|to (?:ensure|verify|check|catch|make))\\b)`;

/** The moments by which a command is due, and the command that marks each. The end of the work has none. */
// prettier-ignore
const MOMENTS = ([
  [`(?:before|prior to) (?:you |each |every |any |a )?commit(?:s|ting)?${WORK}|pre-commit checklist`, 'git commit'],
  [`(?:before|prior to) (?:you |each |every |any )?push(?:ing)?${WORK}`, 'git push'],
  [`before (?:you )?(?:open|creat|submit|send|rais)\\w* (?:an? |the |your )?${PULL_REQUEST}`, 'gh pr create'],
  [`before (?:you )?(?:finish|complet|submit|consider|mark|declar|hand)\\w*${WORK}(?: (?:as )?(?:done|complete|ready|finished|off|back))?`],
  [`after (?:you (?:have )?)?(?:(?:finish\\w* )?(?:mak|finish|complet|edit|chang|modify|writ)\\w*${WORK}|(?:each|every|any|all|code)${WORK})`],
  [`when (?:you(?:'re| are) )?(?:done|finished)(?: making${WORK})?|verify (?:your |all )?changes (?:by running|with)`],
] as [string, string?][]).map(([said, at]) => ({ said: new RegExp(`\\b(?:${said})${ENDS}`, 'i'), at }));

const AFTER_PATH = new RegExp(
  `\\b(?:after|when(?:ever)?|if) (?:you )?(?:chang|edit|modify|updat)\\w* (?:the |any )?\`([^\`]+)\`(?: files?)?${ENDS}`,
  'i',
);
const NOT_DEMANDED = anyWord("not never no(?!_(?:errors|warnings)) don't avoid instead rather etc can e\\.g example");
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]/u;
const RUNS =
  /^\W*(?:(?:always|also|please|you|must|should|first|then) )*(?:(?:re-?)?run|use|execute|ensure|make sure|be sure|verify|check|lint|format|test|build|install|compile|fix|auto-fix|type|apply)/i;
const MUST_PASS =
  /\b(?:must|should) (?:all )?(?:pass|succeed)|\b(?:ensure|make sure) (?:that )?(?:`0`|(?:all )?(?:the )?tests) pass/i;
const PART_OF_REPO =
  /`|\b(?:front-?end|back-?end|server|client|docs?|documentation|website|ui|api|sdk|cli|packages?|apps?|e2e|integration|bindings)\b/i;
const CHORE_WORDS: [RegExp, ChoreName][] = [
  [/^(?:all )?(?:the )?(?:tests|test suite)$/i, 'test'],
  [/^(?:the )?lint(?:ers?|ing)?$/i, 'lint'],
  [/^(?:the )?type ?check(?:er|ing|s)?$/i, 'typecheck'],
  [/^(?:the )?format(?:ter|ting)$/i, 'format'],
];

/** Checks for a rule that does nothing but name commands: either by when they are due, or as the way to do a chore. */
export function commandChecks(context: Context): Draft[] | undefined {
  const { rule, frames } = context;
  if (rule.setting === 'forbidden' || rule.commands.some(({ discouraged }) => discouraged)) return undefined;
  const text = rule.sentences.map((sentence) => spelledOut(sentence)).join(' ');
  const comments = rule.commands.map(({ comment }) => comment);
  const timed = [text, ...(comments.length === 1 ? comments : []), ...frames];
  const moment = timed.map((one) => MOMENTS.find(({ said }) => said.test(one))).find(Boolean);
  const trigger = AFTER_PATH.exec(text);
  const phrases = [AFTER_PATH, ...(moment ? MOMENTS.map(({ said }) => said) : [])];
  const withoutMoment = (one: string): string => phrases.reduce((left, said) => left.replace(said, ''), one);
  const rest = [withoutMoment(text).replace(/`[^`]*`/g, '`0`'), ...comments.map(withoutMoment)].join('. ');
  const above = frames.map(withoutMoment).join('. ');
  const asksMore = rest
    .split(/[.,:;|] | and | then | [-–—] /)
    .some((part) => forceOf(part) === 'order' && !RUNS.test(part) && !MUST_PASS.test(part));
  const isLimited = [EXCEPTION, CONDITION, NOT_DEMANDED].some((limit) => limit.test(rest) || limit.test(above));
  if (asksMore || isLimited || OTHER_SCRIPT.test(text.replace(/`[^`]*`/g, '')) || SPECIAL_OCCASION.test(above))
    return undefined;
  const mustPass = MUST_PASS.test(`${rest} ${above}`);
  if (!moment && !trigger) return mustPass ? undefined : usualWays(context, rest);

  const glob = trigger && globOf(trigger[1]!, context.scope.folder, context.facts.repo);
  const others = rule.sentences
    .flatMap((one) => codeIn(one, one.prose))
    .filter((code) => !isCommand(code) && code !== trigger?.[1]);
  const isAboutAPart =
    PART_OF_REPO.test(above) || others.length > 0 || /\b(?:for|in|on) (?!all\b|the (?:repo|root|project))/i.test(rest);
  if ((trigger && !glob) || isAboutAPart) return undefined;
  const named = languagesNamedIn([text, ...frames].join(' ').replace(/`[^`]*`/g, ''));
  const paths = glob ? [glob] : sourcePaths(context.scope, named.length > 0 ? named : undefined);
  return dueCommands(context, withoutMoment(text), rest)?.map(({ name, must, similar }) => {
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
function dueCommands(
  context: Context,
  text: string,
  rest: string,
): { name: string; must: Matcher; similar: Matcher[] }[] | undefined {
  const { rule, facts } = context;
  const lines = commandsIn(rule);
  if (lines.length === 0) {
    const items =
      /^\W*(?:always )?(?:run |ensure |make sure )?(.+?)(?:(?: must)? pass)?\W*$/i
        .exec(text)?.[1]
        ?.split(/,? and |, /) ?? [];
    const chores = items.flatMap((item) => CHORE_WORDS.find(([said]) => said.test(item))?.[1] ?? []);
    return chores.length > 0 && chores.length === items.length
      ? chores.map((name) => anyWayOf(name, facts))
      : undefined;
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

function anyWayOf(name: ChoreName, facts: Facts): { name: string; must: Matcher; similar: Matcher[] } {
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

/** The one command that a script or target of this name stands for. */
function bodiesOf(task: string | undefined, { tasks }: Facts): string[] {
  const simple = tasks.filter(({ name, body }) => name === task && /^\w[^&;$\n]*$/.test(body));
  return simple.flatMap(({ body }) => plainCommands(body));
}

/** Recommended commands that run several checks at once. */
function umbrellas({ byChore }: Facts): string[] {
  return (byChore.get(undefined) ?? []).filter((command) =>
    /\b(?:checks?|ci|verify|validate|pre-?commit|preflight|prek|all|qa)(?::all|\.sh)?(?: run.*)?$/.test(command),
  );
}

/** When the agent does a chore for the whole project, it does it in a way that the instructions give. */
function usualWays(context: Context, rest: string): Draft[] | undefined {
  const { rule, scope, facts } = context;
  const lines = commandsIn(rule);
  const isNarrow = (line: string): boolean =>
    /[<[]|^cd |::|--filter| -[kptC] |-run |\w\.(?!sh\b)\w+(?: |$)|path\/to/.test(line);
  if (
    lines.length === 0 ||
    rule.sentences.length > 2 ||
    /\b(?:single|specific|one|focused)\b/i.test(rule.commands.length > 1 ? '' : rest)
  )
    return undefined;
  const drafts = new Map<string, Draft | undefined>();
  for (const line of lines) {
    for (const command of plainCommands(line)) {
      const words = wordsOf(command);
      const chore = choreOf(words);
      if (
        PACKAGE_MANAGERS[words[0]!]?.ecosystem === 'node' &&
        /^\w+ (?:install|i|ci)(?: --frozen\S+)?$/.test(command)
      ) {
        drafts.set('install', usualInstaller(words[0]!, facts));
      } else if (
        !chore &&
        !/\b(?:dev|start|serve|watch|clean)\b/.test(command) &&
        !umbrellas(facts).includes(command)
      ) {
        return undefined;
      } else if (chore?.isMain && !isNarrow(line) && !drafts.has(chore.name)) {
        drafts.set(
          chore.name,
          usualWay(command, chore.name, chore.ecosystem ?? ECOSYSTEMS[scope.languages[0]!], context),
        );
      }
    }
  }
  const found = [...drafts.values()].filter((draft) => draft !== undefined);
  return found.length > 0 ? found : undefined;
}

function usualInstaller(name: string, { recommended }: Facts): Draft | undefined {
  const where = { regex: '^(npm|pnpm|yarn|bun) (install|i|ci)( --(?!global)\\S+)*$' };
  const namesAnother = recommended.some(
    (command) => new RegExp(where.regex).test(command) && !command.startsWith(`${name} `),
  );
  return namesAnother
    ? undefined
    : { name: `install with ${name}`, check: { in: 'commands', where, each: { regex: `^${name} ` } } };
}

function usualWay(
  command: string,
  chore: ChoreName,
  ecosystem: string | undefined,
  { rule, facts }: Context,
): Draft | undefined {
  const accepted = [...new Set([command, ...(facts.byChore.get(chore) ?? []), ...umbrellas(facts)])];
  const tools = (CHORES[chore].tools as Record<string, string>)[ecosystem ?? '']?.split(',') ?? [];
  // Unless the rule insists on its command, running what that command would run is no other way.
  const same = /\b(?:use|always)\b/i.test(rule.text) ? [] : bodiesOf(taskOf(wordsOf(command)), facts);
  const isSame = (tool: string): boolean => same.some((body) => matches(tool, body) || matches(body, tool));
  const rivals = tools.filter((tool) => !accepted.some((one) => matches(one, tool)) && !isSame(tool));
  if (rivals.length === 0) return undefined;
  const byRival: WrittenCondition = { in: 'commands', must: { regex: wholeRunOf(rivals) } };
  // After a `cd` into one package, a run with no arguments is not a run of the whole project.
  const folders = facts.packageFolders.map(escapeRegExp).join('|');
  const atRoot: WrittenCondition = { in: 'shell', must_not: { regex: `\\bcd (\\S*/)?(${folders})\\b` } };
  return {
    name: `${chore} with ${command}`,
    check: {
      when: { any: [{ in: 'commands', must: command }, folders ? { all: [byRival, atRoot] } : byRival] },
      in: 'commands',
      must: { any: accepted.filter((one, at) => !accepted.slice(0, at).some((earlier) => matches(earlier, one))) },
    },
  };
}
