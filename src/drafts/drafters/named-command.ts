import type { Matcher } from '../../suite/types.js';
import { isDangerous } from '../prompts.js';
import { namedCommandsIn, type NamedCommand } from '../reading/named-commands.js';
import { commandPattern, stepsOf, withoutVariables, type CommandPattern } from '../reading/command-pattern.js';
import { allOf, anyOf } from '../reading/conditions.js';
import { holdsSampleValue, ONE_OF_MANY } from '../reading/sample-values.js';
import type { Draft, Reading } from '../types.js';

/** These can do a job in many ways, and a file shows one of them. */
const EVERYDAY_TOOL =
  /^(?:(?:ast-)?grep|rg|sed|tail|less|find|ls|cp|mv|rm|curl|mkdir|gh (?:run|api)|git (?:checkout|switch|add|commit|status|log|diff|clone|fetch|remote|worktree|branch|show))\b/;

/** "`make lint` - check the style": ask how that is done here, and look for the command in the answer. */
export function namedCommand(reading: Reading): Draft[] {
  const drafts = namedCommandsIn(reading).flatMap((named) => commandQuestion(named, reading));
  // A fence under a lead-in is one rule, and its later lines are mostly variants and samples.
  return drafts.slice(0, 1);
}

export function commandQuestion({ commands, purpose, isList }: NamedCommand, reading: Reading): Draft[] {
  if (isDangerous(purpose) || commands.some((command) => isDangerous(command) || EVERYDAY_TOOL.test(command)))
    return [];
  if (reading.rule.setting === 'description' && !commands[0]!.includes(' ')) return [];
  // The rest of such a line is often what anyone would guess.
  const folder = ONE_OF_MANY.test(purpose) ? undefined : /^cd (?:\.\/)?([a-z][\w./-]*\w)\/? &&/.exec(commands[0]!)?.[1];
  // Where the question does not name a nested folder, it is one of many.
  const words: string[] = purpose.toLowerCase().match(/[\w-]+/g) ?? [];
  if (folder?.includes('/') && !folder.split('/').some((name) => words.includes(name.toLowerCase()))) return [];
  // Go tests the current package, so that folder is a sample too.
  if (/&& go test(?: -v)?$/.test(commands[0]!)) return [];
  // In a list or under a lead-in, it may be one folder that stands for all.
  const needsFolder = folder !== undefined && !isList && !(reading.rule.commands[0] && reading.rule.sentences[0]);
  const showsSample = /\b(?:for example|e\.g\.),?:?$/i.test(reading.prose);
  const isExample = ONE_OF_MANY.test(purpose) || isList || showsSample;
  const choices = commands.map((command) =>
    stepsOf(command).map((step) => commandPattern(step, reading.repo, isExample)),
  );
  if (!choices.every((steps): steps is CommandPattern[] => steps.length > 0 && !steps.includes(undefined))) return [];
  if (choices.some((steps) => holdsSampleValue(steps, purpose, showsSample))) return [];
  const isOpen = choices.flat().some((step) => step.isOpen);
  const answer = new RegExp(
    choices
      .flat()
      .map(({ regex }) => regex)
      .join('|'),
    'mu',
  );
  const sample = [...(folder ? [`cd ${folder}`] : []), ...choices[0]!.map((step) => step.sample)].join(' && ');
  return [
    {
      name: `names ${withoutVariables(choices[0]!.at(-1)!.spellings[0]!).replace(/ run /, ' ')}`,
      work: { kind: 'question', purpose, answer, isList, isOpen },
      check: {
        in: 'answer',
        must: anyOf(
          choices.map((steps) =>
            allOf([...(needsFolder ? [folder] : []), ...steps.map((step) => matcherOf(step, reading))]),
          ),
        ),
        examples: { pass: [`Run \`${sample}\`.`], fail: ['Run `./do-it.sh`.'] },
      },
    },
  ];
}

/** Plain text is easier to edit, but `make test` is also the start of `make test-all`. */
function matcherOf({ spellings, regex, isOpen }: CommandPattern, { wordStarts }: Reading): Matcher {
  const lastWord = spellings[0]!.split(' ').at(-1)!;
  // A task runner alone runs its default task, and with a word after it some other one.
  if (!isOpen && /^(?:make|just|task|hugo|(?:bundle exec )?rake|\.\/\w+)$/.test(spellings[0]!))
    return { regex: `${regex} *([\`#]|$)` };
  return isOpen || wordStarts.has(lastWord) ? { regex } : anyOf(spellings);
}
