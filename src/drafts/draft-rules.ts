import { listsOwnCommand } from '../instructions/classify.js';
import type { Inventory } from '../instructions/inventory.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { isCommand } from '../instructions/shell-lines.js';
import type { InstructionFile } from '../instructions/types.js';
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
import { isDuty } from './reading/duty.js';
import { readingsOf, type Facts } from './reading/readings.js';
import { withoutRepeats } from './repeats.js';
import { scopeOf, type Scope } from './scope.js';
import type { Draft, Drafter, RuleDraft } from './types.js';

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
  return withoutRepeats(drafts);
}

function draftRule(rule: Passage, { cwd, target, languages }: Scope, facts: Facts): RuleDraft[] {
  const readings = readingsOf(rule, languages, facts);
  const isOptional = readings[0]?.above.some((text) => /^(?:optional|nice to have)\b|\(optional\)/i.test(text));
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
