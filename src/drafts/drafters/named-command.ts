import type { Matcher } from '../../suite/types.js';
import { isDangerous } from '../prompts.js';
import { namedCommandsIn, type NamedCommand } from '../reading/purpose.js';
import { commandPattern, stepsOf, withoutVariables, type CommandPattern } from '../reading/command-pattern.js';
import { allOf, anyOf } from '../reading/conditions.js';
import type { Draft, Reading } from '../types.js';

/** These can do a job in many ways, and a file shows one of them. */
const EVERYDAY_TOOL =
  /^(?:grep|rg|sed|find|ls|cp|mv|rm|curl|mkdir|git (?:checkout|switch|add|commit|status|log|diff|clone))\b/;
const ONE_OF_MANY =
  /\b(?:single|specific|specified|given|particular|individual|one|certain|matching|filter\w*|by name|pattern|focused|targeted|scoped|example|custom|a (?:test|file|package|crate|module))\b|単一|特定|指定|パターン|个别|单个/i;
/** An answer with other values, or with so many options in another order, would be right too. */
const HOLDS_A_SAMPLE = / (?:\S+=)?["'](?![.@])|::| \S*(?:test_|_test\.|\.test\.|\.spec\.)|(?: \S+){8}/;

/** "`make lint` - check the style": ask how that is done here, and look for the command in the answer. */
export function namedCommand(reading: Reading): Draft[] {
  return namedCommandsIn(reading).flatMap((named) => commandQuestion(named, reading));
}

export function commandQuestion({ commands, purpose, isList }: NamedCommand, reading: Reading): Draft[] {
  if (isDangerous(purpose) || commands.some((command) => isDangerous(command) || EVERYDAY_TOOL.test(command)))
    return [];
  if (reading.rule.setting === 'description' && !commands[0]!.includes(' ')) return [];
  const isExample = ONE_OF_MANY.test(purpose) || isList;
  const choices = commands.map((command) =>
    stepsOf(command).map((step) => commandPattern(step, reading.repo, isExample)),
  );
  if (!choices.every((steps): steps is CommandPattern[] => steps.length > 0 && !steps.includes(undefined))) return [];
  // The file shows one value of many, and we cannot tell which word it is.
  const isOpen = choices.flat().some((step) => step.isOpen);
  if (!isOpen && /\b(?:specific|given|particular|individual|single)\b/i.test(purpose)) return [];
  if (choices.flat().some(({ spellings }) => HOLDS_A_SAMPLE.test(spellings[0]!))) return [];
  const answer = new RegExp(
    choices
      .flat()
      .map(({ regex }) => regex)
      .join('|'),
    'mu',
  );
  const sample = choices[0]!.map((step) => step.sample).join(' && ');
  return [
    {
      name: `names ${withoutVariables(choices[0]!.at(-1)!.spellings[0]!).replace(/ run /, ' ')}`,
      work: { kind: 'question', purpose, answer, isList },
      check: {
        in: 'answer',
        must: anyOf(choices.map((steps) => allOf(steps.map((step) => matcherOf(step, reading))))),
        examples: { pass: [`Run \`${sample}\`.`], fail: ['Run `./do-it.sh`.'] },
      },
    },
  ];
}

/** Plain text is easier to edit, but `make test` is also the start of `make test-all`. */
function matcherOf({ spellings, regex, isOpen }: CommandPattern, { wordStarts }: Reading): Matcher {
  const lastWord = spellings[0]!.split(' ').at(-1)!;
  // A task runner alone runs its default task, and with a word after it some other one.
  if (!isOpen && /^(?:make|just|task|rake)$/.test(spellings[0]!)) return { regex: `\\b${lastWord} *([\`#]|$)` };
  return isOpen || wordStarts.has(lastWord) ? { regex } : anyOf(spellings);
}
