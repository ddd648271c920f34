import type { Inventory } from '../instructions/inventory.js';
import { comparable } from '../instructions/locate.js';
import { readInline } from '../instructions/markdown.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { sentenceOf, type Sentence } from '../instructions/sentences.js';
import { isCommand } from '../instructions/shell-lines.js';
import type { InstructionFile } from '../instructions/types.js';
import { forbids, namesTheRightWay } from '../instructions/wording/languages.js';
import { groupBy } from '../text/group-by.js';
import { bannedCode } from './drafters/banned-code.js';
import { bannedCommand } from './drafters/banned-command.js';
import { bannedHabit } from './drafters/banned-habit.js';
import { closingCommand } from './drafters/closing-command.js';
import { codeStyle } from './drafters/code-style.js';
import { commitMessage } from './drafters/commit-message.js';
import { companion } from './drafters/companion.js';
import { humanLanguage } from './drafters/human-language.js';
import { namedCommand } from './drafters/named-command.js';
import { namedThing } from './drafters/named-thing.js';
import { protectedPath } from './drafters/protected-path.js';
import { languagesNamedIn } from './languages.js';
import { scopeOf, type Scope } from './scope.js';
import type { Draft, Drafter, Reading, RuleDraft } from './types.js';

const MOST_REPEATS = 3;
const WAIVES =
  /\bno need\b|\b(?:not|n't) (?:need|have to|necessary|required)\b|n't (?:need|have to)\b|\bunnecessary to\b|不要です|必要はな|無需|无需|不需要|不必/i;
const DRAFTERS: Drafter[] = [
  closingCommand,
  bannedCommand,
  bannedCode,
  bannedHabit,
  protectedPath,
  commitMessage,
  companion,
  humanLanguage,
  codeStyle,
];

/** Every check that the patterns can draft, in the order of the files. */
export function draftRules(files: readonly InstructionFile[], repo: Inventory): RuleDraft[] {
  const drafts = files.flatMap((file) => {
    const scope = scopeOf(file, files, repo);
    if (!scope) return [];
    const wordStarts = new Set(
      [...file.text.matchAll(/(?<![\w-])[\w:-]{1,80}/g)].flatMap(([name]) =>
        [...name.matchAll(/[:-]\w/g)].map(({ index }) => name.slice(0, index)),
      ),
    );
    const rules = passagesOf(file).filter(({ role }) => role === 'rule');
    const programs = new Set(
      rules.flatMap(({ commands }) => commands.map(({ command }) => `${command.split(' ')[0]} `)),
    );
    const isOwnCommand = (text: string): boolean =>
      isCommand(text) || programs.has(text.slice(0, text.indexOf(' ') + 1));
    return [...groupBy(rules, ({ block }) => block.headings.at(-1)).values()].flatMap((section) =>
      section.flatMap((rule) => draftRule(rule, scope, { repo, wordStarts, section, isCommand: isOwnCommand })),
    );
  });
  const equals = [...groupBy(drafts, ({ check, cwd }) => JSON.stringify([cwd, { ...check, examples: null }])).values()];
  // Where a file gives two commands for one job, either answer is right.
  const byPurpose = groupBy(equals, ([first]) =>
    first!.work.kind === 'question' ? `${first!.cwd} ${first!.work.purpose.toLowerCase()}` : first,
  );
  const unambiguous = [...byPurpose.values()].filter((same) => same.length === 1).flat();
  // A rule said again in other words rides on the same work, at no cost. A mere copy needs no check of its own.
  return unambiguous.flatMap((same) =>
    [...groupBy(same, ({ rule }) => comparable(rule.text)).values()]
      .slice(0, MOST_REPEATS)
      .map(([draft]) => ({ ...draft!, work: same[0]!.work })),
  );
}

function draftRule(
  rule: Passage,
  { cwd, target, languages }: Scope,
  facts: Pick<Reading, 'repo' | 'wordStarts' | 'section' | 'isCommand'>,
): RuleDraft[] {
  const above = proseAbove(rule);
  const sentences = rule.sentences.length > 0 ? rule.sentences.slice(0, 12) : [sentenceOf('')];
  return sentences
    .filter(({ prose }) => !WAIVES.test(prose))
    .flatMap((sentence) => {
      const named = [sentence.prose, ...above].map(languagesNamedIn).find((found) => found.length > 0);
      const preferred = named?.filter((language) => languages.includes(language));
      const reading = {
        ...facts,
        rule,
        sentence,
        above,
        prose: proseOf(sentence, rule),
        languages: preferred?.length ? preferred : (named ?? languages),
      };
      // What the agent does is better evidence than what it says, so a question is the last resort.
      const fromWork = DRAFTERS.flatMap((drafter) => drafter(reading));
      const isForbidden = rule.setting === 'forbidden' || rule.setting === 'ask-first';
      const drafts = fromWork.length > 0 || isForbidden ? fromWork : questionsIn(reading);
      const quote = sentence.source === '' ? rule.text : sentence.source;
      return drafts
        .filter(({ work }) =>
          work.kind === 'question' ? !target && !work.answer.test(work.purpose) : !cwd || languages.length > 0,
        )
        .map((draft) => ({ ...draft, rule, quote, cwd, target }));
    });
}

/** From the whole sentence, or else from a later clause of it: "Never edit the lock file; use `uv add` to add a package". */
function questionsIn(reading: Reading): Draft[] {
  const later = reading.prose.split(/; | — |,? and (?=always )/i).slice(1, 4);
  const rule = { ...reading.rule, commands: [] };
  for (const part of [reading, ...later.map((prose) => ({ ...reading, rule, prose }))]) {
    const commands = namedCommand(part);
    const drafts = commands.length > 0 ? commands : namedThing(part);
    if (drafts.length > 0) return drafts;
  }
  return [];
}

function proseOf(sentence: Sentence, { setting, sentences }: Passage): string {
  const bare = sentence.prose.replace(/^(?:\[[ x]\] )?[^\p{L}`(]*(?:(?:don't|do not|never) forget to )?/iu, '');
  const isMarked = /^\W{0,3}[❌🚫⛔✗]/u.test(sentence.prose);
  const inherits =
    (setting === 'forbidden' || setting === 'ask-first') &&
    sentence === sentences[0] &&
    !namesTheRightWay(sentence.prose);
  return (isMarked || inherits) && !forbids(bare)
    ? `Never ${bare.replace(/^[A-Z](?=[a-z]+\b)/, (letter) => letter.toLowerCase())}`
    : bare;
}

function proseAbove({ block }: Passage): string[] {
  const blocks = [];
  for (let parent = block.parent; parent; parent = parent.parent) blocks.push(parent);
  blocks.push(
    ...block.headings
      .filter(({ isTitle, source }) => !isTitle || /^(?:when|before|after|if)\b/i.test(source))
      .reverse(),
  );
  return blocks.map(({ source }) => readInline(source.slice(0, 300)).prose.replace(/^[^\p{L}`]+/u, ''));
}
