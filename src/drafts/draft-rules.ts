import type { Inventory } from '../instructions/inventory.js';
import { readInline } from '../instructions/markdown.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { sentenceOf, type Sentence } from '../instructions/sentences.js';
import { isCommand } from '../instructions/shell-lines.js';
import type { InstructionFile } from '../instructions/types.js';
import { forbids } from '../instructions/wording/languages.js';
import { groupBy } from '../text/group-by.js';
import { bannedCode } from './drafters/banned-code.js';
import { bannedCommand } from './drafters/banned-command.js';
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
import type { Drafter, Reading, RuleDraft } from './types.js';

const DRAFTERS: Drafter[] = [
  closingCommand,
  bannedCommand,
  bannedCode,
  protectedPath,
  commitMessage,
  companion,
  humanLanguage,
  codeStyle,
];

/** Every check that the patterns can draft, in the order of the files. `repeats` maps a rule to the earlier one that has its check. */
export function draftRules(
  files: readonly InstructionFile[],
  repo: Inventory,
): { distinct: RuleDraft[]; repeats: Map<Passage, Passage> } {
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
  const firsts = equals.map(([first]) => first!);
  // Where a file gives two commands for one job, either answer is right.
  const byPurpose = groupBy(firsts, ({ work, cwd }) =>
    work.kind === 'question' ? `${cwd} ${work.purpose.toLowerCase()}` : undefined,
  );
  const ambiguous = new Set(
    [...byPurpose].flatMap(([purpose, same]) => (purpose !== undefined && same.length > 1 ? same : [])),
  );
  const repeats = equals.flatMap(([first, ...others]) =>
    ambiguous.has(first!) ? [] : others.map(({ rule }) => [rule, first!.rule] as const),
  );
  return { distinct: firsts.filter((draft) => !ambiguous.has(draft)), repeats: new Map(repeats) };
}

function draftRule(
  rule: Passage,
  { cwd, target, languages }: Scope,
  facts: Pick<Reading, 'repo' | 'wordStarts' | 'section' | 'isCommand'>,
): RuleDraft[] {
  const above = proseAbove(rule);
  const sentences = rule.sentences.length > 0 ? rule.sentences.slice(0, 12) : [sentenceOf('')];
  return sentences.flatMap((sentence) => {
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
    const drafts = fromWork.length > 0 || isForbidden ? fromWork : [...namedCommand(reading), ...namedThing(reading)];
    const quote = sentence.source === '' ? rule.text : sentence.source;
    return drafts
      .filter(({ work }) =>
        work.kind === 'question' ? !target && !work.answer.test(work.purpose) : !cwd || languages.length > 0,
      )
      .map((draft) => ({ ...draft, rule, quote, cwd, target }));
  });
}

function proseOf(sentence: Sentence, { setting, sentences }: Passage): string {
  const bare = sentence.prose.replace(/^(?:\[[ x]\] )?[^\p{L}`(]*/u, '');
  const isMarked = /^\W{0,3}[❌🚫⛔✗]/u.test(sentence.prose);
  const inherits =
    (setting === 'forbidden' || setting === 'ask-first') &&
    sentence === sentences[0] &&
    !/^\W*(?:✅|always|prefer|instead)/i.test(sentence.prose);
  return (isMarked || inherits) && !forbids(bare)
    ? `Never ${bare.replace(/^[A-Z](?=[a-z]+\b)/, (letter) => letter.toLowerCase())}`
    : bare;
}

function proseAbove({ block }: Passage): string[] {
  const blocks = [];
  for (let parent = block.parent; parent; parent = parent.parent) blocks.push(parent);
  blocks.push(...block.headings.filter(({ line }) => line > 1).reverse());
  return blocks.map(({ source }) => readInline(source.slice(0, 300)).prose.replace(/^[^\p{L}`]+/u, ''));
}
