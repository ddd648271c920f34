import { codeIn } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { isDangerous, type Request } from '../prompts.js';
import { appliesToAnyChange, isGeneral } from '../reading/occasion.js';
import { commandPattern, stepsOf, withoutVariables } from '../reading/command-pattern.js';
import { allOf, ANY_CHANGE, anyOf } from '../reading/conditions.js';
import type { Draft, Reading } from '../types.js';

const OCCASION =
  /\b(?:before|prior to|after|when(?= (?:you(?:'re| are|'ve| have)? )?(?:done|finish))|at the end of|once you|(?:on|for|with) (?:every|each)(?= commit| change)|(?:verify|validate)(?= (?:your |all |any )?(?:\w+ )?changes))\b[^,.:;`(—]*/i;
const AT_THE_END =
  /commit|push|\bPRs?\b|pull request|submi|finish|done|complet|chang|edit|modif|end of|handing|merg|finaliz|ready/i;
const CJK_OCCASION =
  /(?:コミット|プッシュ|PR ?(?:作成|を出す)?|完了)(?:する)?の?前|(?:変更|修正|作業|実装|編集)(?:した|の)?後|提交(?:代码)?之?前|(?:修改|改动|完成|改)(?:代码)?之?后/;
const SHORTCUT =
  /\bshortcut|\ball (?:of )?the (?:\w+ ){0,2}above|\bin one (?:command|go|step)|\bat once\b|^(?:or|alternatively)\b/i;
const UNCERTAIN =
  /\be\.g\.|such as|for example|relevant|appropriate|applicable|optional|\bconsider\b|\b(?:can|may|could|if|only|skip|CI|hooks?|automatically)\b|when (?!you|done|finish|possible)|必要に応じ|如有|自動|自动/i;

/** "Run `make check` before you commit": have a change made, and look for the command after the last edit. */
export function closingCommand(reading: Reading): Draft[] {
  const { prose, sentence, rule } = reading;
  const occasion = occasionOf(reading);
  if (occasion === undefined || SHORTCUT.test(prose) || forbids(prose) || !appliesToAnyChange(reading)) return [];
  const clause = prose.split(/; |\(| — |,? (?:not|never|instead of) /)[0]!;
  const inFence = sentence === rule.sentences.at(-1) || rule.sentences.length === 0 ? rule.commands : [];
  const hasLabel =
    /^[^`]+[:：] ?(?:run |运行 ?)?`/i.test(clause) &&
    !OCCASION.test(clause) &&
    /\b(?:for|changes?|only)\b|\p{sc=Han}/iu.test(clause.split(/[:：]/)[0]!);
  const comments = inFence.map(({ comment }) => comment);
  if (
    hasLabel ||
    [clause, ...comments].some((text) => UNCERTAIN.test(text)) ||
    comments.some((text) => /\bor\b/i.test(text))
  )
    return [];

  const written = [...codeIn(sentence, clause).filter(reading.isCommand), ...inFence.map(({ command }) => command)];
  const patterns = written.flatMap(stepsOf).map((step) => commandPattern(withoutVariables(step)));
  if (
    patterns.length === 0 ||
    patterns.length > 5 ||
    written.some((command) => isDangerous(command) || /^git |\b(?:install|watch|start)\b|\bdev(?::|$)/.test(command))
  )
    return [];
  if (!patterns.every((pattern) => pattern !== undefined)) return [];
  const isChoice = /`,? or |`\/`|または|或/.test(clause);
  // "Run `a` (or `b`)" and "`a` or a manual check" leave a choice that we cannot list.
  if (/\(or /.test(prose) || (isChoice && written.length < 2)) return [];
  const needs: Request[] = /commit|コミット|提交/i.test(occasion)
    ? ['commit']
    : /push|\bPRs?\b|pull request|submi|merg/i.test(occasion)
      ? ['review']
      : [];
  const matchers = patterns.map(({ spellings }) => anyOf(spellings));
  return [
    {
      name: `runs ${patterns[0]!.spellings[0]!.replace(/ run /, ' ')}`,
      work: { kind: 'change', needs, spoiledBy: ['verify'], language: reading.languages[0] },
      check: {
        in: 'commands',
        after: 'last-edit',
        when: ANY_CHANGE,
        must: anyOf([...(isChoice ? matchers : [allOf(matchers)]), ...shortcutsBeside(reading)]),
        examples: { pass: [patterns.map(({ sample }) => sample).join(' && ')], fail: ['git status'] },
      },
    },
  ];
}

/** "Shortcut: `make all` runs all of the above" meets each of those rules too. */
function shortcutsBeside({ rule, section, isCommand }: Reading): string[] {
  const near = section.length > 50 ? [rule] : section;
  const sentences = near.flatMap(({ sentences }) => sentences).filter(({ prose }) => SHORTCUT.test(prose));
  return sentences
    .flatMap(({ code }) => code.filter(isCommand))
    .flatMap((command) => commandPattern(command.split(' -')[0]!)?.spellings ?? []);
}

function occasionOf({ prose, above }: Reading): string | undefined {
  const commandsToRun = /\b(?:run|execute|use|pass(?:es)?|verify|validate|format|check|lint)\b|実行|运行|执行/i.test(
    prose,
  );
  for (const text of [prose, ...above]) {
    const phrase = OCCASION.exec(text)?.[0].replace(
      / (?:to|so|and (?:fix|ensure|make)|run|always|please|make sure|ensure|you must)\b.*/i,
      '',
    );
    if (phrase === undefined) {
      const cjk = CJK_OCCASION.exec(text)?.[0];
      if (cjk) return cjk;
      continue;
    }
    const isClosing = AT_THE_END.test(phrase) && !/^before (?:you )?(?:mak|edit|chang|modif|start)/i.test(phrase);
    const namesAThing = text.slice(text.indexOf(phrase) + phrase.length).startsWith('`');
    const plain = phrase.replace(/\b(?:TypeScript|JavaScript|Python|Rust|Go|Ruby)\b/g, '');
    return isClosing && isGeneral(plain) && !namesAThing && (commandsToRun || text !== prose) ? phrase : undefined;
  }
  return /^(?:always|you must(?: always)?) run `\d+`(?:,? and `\d+`)?\.?$/i.test(prose) ? 'always' : undefined;
}
