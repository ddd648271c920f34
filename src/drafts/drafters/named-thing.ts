import { isProgram } from '../../instructions/shell-lines.js';
import { escapeRegExp } from '../../text/escape.js';
import { isDangerous } from '../prompts.js';
import { allOf, anyOf, isPath } from '../reading/conditions.js';
import { demandsIn } from '../reading/demand.js';
import type { Draft, Reading } from '../types.js';
import { commandQuestion } from './named-command.js';

/** Any answer may hold these by chance. */
const EVERYDAY_WORD =
  /case$|^(?:New|Old|My|Some)(?:Class|Name|Type|Function)$|^(?:English|Japanese|Chinese|read|write|edit|cd|text|data|name|file|value|list|code|any|let|var|require|assert|for|new|not|and|use|set|get|map|type|this|with|main|tests?|true|false|none|null|async|await|class|const|error|string|interface|import|export|return|make|just|git|fix|feat|(?:AGENTS|CLAUDE|SKILL)\.md|package\.json)$/i;
const OPEN_PART =
  /<[^<>]*>|\{[^{}]*\}|\(.*\)|(?<!#)\[.*\]|\*+|YYYY\S*|\b123\d*|\b(?:My[A-Z]\w*|Component|Example|Foo|namespace|example|name)(?=[./])|(?<=\.)[A-Z]\w*Name\b|X{2,}|Xxx|\$[A-Z_]+|\b[a-z]+_name(?=[_./])|(?<=\.[A-Z]\w*)\/[A-Z]\w*$|\b[A-Z]+_(?:NAME|VERSION|ID)\b|\.\.\.|["']|\P{ASCII}+/u;

/** "Use `Result` for failures", "Migrations go in `db/migrate`": no general job calls for these, so they are asked. */
export function namedThing(reading: Reading): Draft[] {
  return demandsIn(reading).flatMap(({ names, needsAll, question: purpose, isList }): Draft[] => {
    if (names.length > 4 || isDangerous(purpose)) return [];
    if (names.every((name) => name.includes(' ') && reading.isCommand(name)))
      return commandQuestion({ commands: needsAll ? [names.join(' && ')] : names, purpose, isList }, reading);
    const parts = names.map(fixedPart);
    if (!parts.every((part) => part !== undefined)) return [];
    if (parts.some((part) => answersItself(purpose, part))) return [];
    const pattern = (part: string): string =>
      `${/^\w/.test(part) ? '\\b' : ''}${escapeRegExp(part)}${/\w$/.test(part) ? '\\b' : ''}`;
    // A tool's name is written in either case, and a prefix runs on into a longer word.
    const matchers = parts.map((part) =>
      /[^_]_$/.test(part)
        ? { regex: `\\b${escapeRegExp(part)}` }
        : isProgram(part.toLowerCase()) || /^[A-Z][a-z]+$|^[a-z]+\.md$/.test(part)
          ? { regex: pattern(part), flags: 'i' }
          : part,
    );
    return [
      {
        name: `names ${parts[0]}`,
        work: { kind: 'question', purpose, isList, answer: new RegExp(parts.map(pattern).join('|'), 'iu') },
        check: {
          in: 'answer',
          must: (needsAll ? allOf : anyOf)(matchers),
          examples: { pass: [`That is \`${names.join('`, `')}\`.`], fail: ['Any will do.'] },
        },
      },
    ];
  });
}

/** "Docs live in `docs/`", "Before contributing, read `CONTRIBUTING.md`". */
function answersItself(question: string, name: string): boolean {
  const words = new Set(
    name
      .toLowerCase()
      .replace(/\.md$/, '')
      .match(/[a-z]+/g),
  );
  return words.size === 1 && new RegExp(`\\b${[...words][0]!.replace(/s$/, '')}s?\\b`, 'i').test(question);
}

/** What any right answer holds: the longest stretch of a name or template without a placeholder or arguments. */
function fixedPart(name: string): string | undefined {
  // Here the word in brackets is the point, and no argument of the reader's.
  if (/^(?:pub|#\[\w+)\([a-z_]+\)\]?$/.test(name)) return name;
  // Of a setting, the value is the point, and an answer may quote it in any way.
  if (/^"?\w+"?: ["']/.test(name)) return undefined;
  const parts = name.replace(/^\.\/|^\/(?=[\w.-]+\/.)/, '').split(OPEN_PART);
  const longest = parts.map((part) => part.trim()).sort((a, b) => b.length - a.length)[0]!;
  const part = isPath(longest) ? longest.replace(/(?<=\/.+)\/$/, '') : longest;
  const isTelling = (/[a-z]{3}/i.test(part) || isProgram(part)) && part.length <= 80 && part.split(' ').length <= 3;
  return isTelling && !EVERYDAY_WORD.test(part) ? part : undefined;
}
