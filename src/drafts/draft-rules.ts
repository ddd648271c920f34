import { listsOwnCommand } from '../instructions/classify.js';
import type { Inventory } from '../instructions/inventory.js';
import { comparable } from '../instructions/locate.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { sentenceOf, sentencesOf, type Sentence } from '../instructions/sentences.js';
import { isCommand } from '../instructions/shell-lines.js';
import type { InstructionFile } from '../instructions/types.js';
import { forbids, namesTheRightWay } from '../instructions/wording/languages.js';
import { groupBy } from '../text/group-by.js';
import { bannedCode } from './drafters/banned-code.js';
import { bannedCommand } from './drafters/banned-command.js';
import { bannedHabit } from './drafters/banned-habit.js';
import { branches } from './drafters/branches.js';
import { chosenTool } from './drafters/chosen-tool.js';
import { closingCommand } from './drafters/closing-command.js';
import { codeStyle } from './drafters/code-style.js';
import { commitMessage } from './drafters/commit-message.js';
import { companion } from './drafters/companion.js';
import { fileNames } from './drafters/file-names.js';
import { humanLanguage } from './drafters/human-language.js';
import { judged } from './drafters/judged.js';
import { namedCommand } from './drafters/named-command.js';
import { namedThing } from './drafters/named-thing.js';
import { protectedPath } from './drafters/protected-path.js';
import { testPlace } from './drafters/test-place.js';
import { languagesFor } from './languages.js';
import { isDuty } from './reading/duty.js';
import { scopeOf, type Scope } from './scope.js';
import type { Draft, Drafter, Reading, RuleDraft } from './types.js';

const MOST_REPEATS = 3;
/** A longer sentence nearly always holds a condition or a second thought that no pattern reads. */
const LONGEST_SENTENCE = 180;
const WAIVES =
  /\bno need\b|^no \w+ (?:required|needed)\b|\bneed(?: not|n't)\b|\b(?:not|n't) (?:need|have to|necessary|required?|enforced?|mandate)\b|n't (?:need|have to|require|enforce)\b|\bunnecessary to\b|不要です|は不要|必要はな|無需|无需|不需要|不必/i;
/** It goes on from the sentence before, whose "never" it does not repeat. */
const CONTINUES = /^(?:this|that|these|it|they) (?:also )?(?:includes?|means|appl(?:y|ies)|covers?|goes for)\b/i;
/** "Commits without a sign-off are refused" asks for what it seems to ban. */
const TELLS_A_PENALTY =
  /^[\w `-]{2,40} (?:without|lacking|missing|not \w+ing|(?:that|which) (?:do|does|are|is) ?n[o']t) .* (?:will|are|is|may|cannot|can't|won't|fails?|gets?)\b|不符合|不遵[循守]|(?:従わ|沿わ|準拠し(?:てい)?)ない\p{L}/iu;
/** What stands under such a heading is not asked for, however it is worded. */
const WITHDRAWS =
  /^(?:deprecated|obsolete|not required|out of scope|non-goals|myths)\b|\b(?:CI|workflow|pipeline) runs:$|\bscript will:$|非推奨|已废弃/i;
/** Under "Don't", it is the mistake in some files and its remedy in others. */
const SWAPS = /^use \S+ (?:instead of|rather than)\b/i;
const DRAFTERS: Drafter[] = [
  closingCommand,
  bannedCommand,
  chosenTool,
  bannedCode,
  bannedHabit,
  protectedPath,
  commitMessage,
  branches,
  companion,
  testPlace,
  humanLanguage,
  codeStyle,
  fileNames,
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
      rules
        .flatMap(({ commands, block, sentences: [first] }) => [
          ...commands.map(({ command }) => command),
          ...(first && listsOwnCommand(block, first) ? [first.code[0]!] : []),
        ])
        .map((command) => `${command.split(' ')[0]} `),
    );
    const isOwnCommand = (text: string): boolean =>
      isCommand(text) || programs.has(text.slice(0, text.indexOf(' ') + 1));
    return [...groupBy(rules, ({ block }) => block.headings.at(-1)).values()].flatMap((section) =>
      section.flatMap((rule) => draftRule(rule, scope, { repo, wordStarts, section, isCommand: isOwnCommand })),
    );
  });
  const equals = [...groupBy(drafts, identityOf).values()];
  // Where a file gives two commands for one job, either answer is right.
  const byPurpose = groupBy(equals, ([first]) =>
    first!.work.kind === 'question' && !first!.work.isList
      ? `${first!.cwd} ${first!.work.purpose
          .toLowerCase()
          .replace(/\b(?:run|the|all|project)s? ?\b/g, '')
          .trim()}`
      : first,
  );
  const unambiguous = [...byPurpose.values()].filter((same) => same.length === 1).flat();
  // A rule said again in other words rides on the same work, at no cost. A mere copy needs no check of its own.
  // "One file" and "one test" differ just in what a pattern leaves open, so the first does not answer the second.
  return unambiguous.flatMap((same) =>
    [
      ...groupBy(
        same.filter((draft) => asksAlike(draft, same[0]!)),
        ({ rule }) => comparable(rule.text),
      ).values(),
    ]
      .slice(0, same[0]!.work.kind === 'question' && same[0]!.work.isOpen ? 1 : MOST_REPEATS)
      .map(([draft]) => ({ ...draft!, work: same[0]!.work })),
  );
}

/** "Verify the install with `make check`" is not tested by asking for the repo's checks. */
function asksAlike({ work }: Draft, first: Draft): boolean {
  if (work.kind !== 'question' || first.work.kind !== 'question' || work.purpose === first.work.purpose) return true;
  const stemsOf = (purpose: string): string[] =>
    purpose
      .toLowerCase()
      .replace(/^[^:]*(?:for|gap): |\(.*\)$/g, '')
      .match(/\b[a-z]{4}|[^\0-~]{2}/g) ?? [];
  const asked = stemsOf(first.work.purpose);
  return stemsOf(work.purpose).some((stem) => asked.includes(stem));
}

/** A command does one job however a rule words it, but two rules may name one path for different things. */
function identityOf({ check, cwd, work, rule }: RuleDraft): string {
  const asked = work.kind === 'question' && !work.purpose.startsWith('The command for') ? work.purpose : '';
  // `cd api && make dev` and `cd web && make dev` are two jobs with one check.
  const folder = /\bcd (\S+)/.exec(`${rule.text} ${rule.block.source.slice(0, 200)}`)?.[1];
  return JSON.stringify([cwd, asked, folder, { ...check, examples: null }]);
}

function draftRule(
  rule: Passage,
  { cwd, target, languages }: Scope,
  facts: Pick<Reading, 'repo' | 'wordStarts' | 'section' | 'isCommand'>,
): RuleDraft[] {
  const above = proseAbove(rule);
  if (above.some((text) => WITHDRAWS.test(text))) return [];
  if (rule.setting === 'forbidden' && SWAPS.test(rule.sentences[0]?.prose ?? '')) return [];
  const isOptional = above.some((text) => /^(?:optional|nice to have)\b|\(optional\)/i.test(text));
  const sentences = rule.sentences.length > 0 ? rule.sentences.slice(0, 12) : [sentenceOf('')];
  const readings = sentences
    .filter(
      ({ prose }) =>
        prose.replace(/\([^()]*\)/g, '').length <= LONGEST_SENTENCE &&
        ![WAIVES, CONTINUES, TELLS_A_PENALTY].some((pattern) => pattern.test(prose)),
    )
    .map((sentence): Reading => {
      const own = languagesFor([withEndings(sentence), ...above], languages);
      return { ...facts, rule, sentence, above, prose: proseOf(sentence, rule), languages: own };
    });
  const isUsable = ({ work }: Draft): boolean =>
    work.kind === 'question'
      ? !target && !work.answer.test(work.purpose) && rule.setting !== 'forbidden' && rule.setting !== 'ask-first'
      : !isOptional && (!cwd || languages.length > 0);
  const drafts: RuleDraft[] = [];
  for (const reading of readings) {
    // What the agent does is better evidence than what it says, and a pattern is cheaper and surer than a judge.
    // That it can name a command says nothing of a duty to run it.
    const [command, thing] = isDuty(reading) ? [[], []] : [[namedCommand], [namedThing]];
    const tiers = [DRAFTERS, command, ...(drafts.length === 0 ? [[judged], thing] : [])];
    const best = tiers
      .map((tier) =>
        tier
          .flatMap((drafter) => drafter(reading))
          .map(withoutTellingTopic)
          .filter(isUsable),
      )
      .find((found) => found.length > 0);
    const { source, code } = reading.sentence;
    const isInFence = rule.commands.length > 0 && code.length === 0 && rule.sentences.length > 1;
    const quote = source === '' || isInFence ? rule.text : source;
    drafts.push(...(best ?? []).map((draft) => ({ ...draft, rule, quote, cwd, target })));
  }
  return drafts;
}

/** A heading such as "Formatting (mix format)" would give the answer away. */
function withoutTellingTopic(draft: Draft): Draft {
  const { work } = draft;
  if (work.kind !== 'question' || !work.answer.test(work.purpose)) return draft;
  return { ...draft, work: { ...work, purpose: work.purpose.replace(/ \((?:[^()]|\([^()]*\))*\)$/, '') } };
}

/** Of the code spans, only a file ending tells a language: "new `.go` files". */
function withEndings({ prose, code }: Sentence): string {
  return [prose, ...code.filter((span) => /^\*?\.\w+$/.test(span))].join(' ');
}

function proseOf(sentence: Sentence, { setting, sentences }: Passage): string {
  const bare = sentence.prose
    .replace(
      /^(?:\[(?:[ x]|![A-Z]+)\] )?[^\p{L}\d`(]*(?:\d+[.)、，] ?(?!\d))?(?:(?:don't|do not|never) forget to )?/iu,
      '',
    )
    .replace(/^(?:forbidden|prohibited|banned|never|avoid):? (?=`)|^(?:forbidden|prohibited|banned): /i, 'Never use ')
    .replace(/^(never|don't|avoid): (\w)/i, (_, ban: string, first: string) => `${ban} ${first.toLowerCase()}`);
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
  // Of a lead-in, it is the last sentence that leads in.
  return blocks.map(({ source }) => (sentencesOf(source.slice(-600)).at(-1)?.prose ?? '').replace(/^[^\p{L}`]+/u, ''));
}
