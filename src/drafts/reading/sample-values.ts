import { isProgram } from '../../instructions/shell-lines.js';
import type { CommandPattern } from './command-pattern.js';
import { JOBS } from './jobs.js';

export const ONE_OF_MANY =
  /\b(?:single|specific|specified|given|particular|selected|individual|one|certain|matching|filter\w*|by (?:\w+ )?name|pattern|focused|targeted|scoped|example|custom|a (?:test|file|package|crate|module)|test (?:file|package|crate|module))\b|単一|特定|指定|パターン|个别|单个/i;
const MUST_BE_OPEN =
  /\b(?:specific|given|particular|individual|single|selected|by (?:\w+ )?name)\b|特定|単一|单个|指定/i;
/** An answer with other values, or with so many options in another order, would be right too. */
const SAMPLE =
  / (?:\S+=)?["'](?![.@])|::| \S*(?:test_\S*\.|_test\.|\.test\.|\.spec\.)|(?: \S+){8}|(?<!\/)\.\.\.| & |(?: [a-z]+_\w+){2}|(?: \w+\.md){2}|(?: --[\w-]+ [^-\s]\S*){2}| -[a-z]{6,} [A-Za-z]/;
/** These pick a part of the project or a number of rounds, and the reader is to fill in another. */
const PICKS_ONE =
  / (?:-[a-z] \d{2,}$|--(?:scope|count|repeat|case)=(?!1\b)|--(?:port|with) |(?:CASE|PKG|TEST|NAME|FILE|FILTER|PACKAGE)S?=)/;
/** What a script is given beside a placeholder is a sample too. */
const SCRIPT_WITH_VALUES = /\.(?:[cm]?[jt]s|py|sh) [a-z]+[_ ]\w/;
const WHOLE_PROJECT = /^(?:\.|\.\/\.\.\.|[\w-]+\/|warnings|all|['"]?\.\[.*|requirements\S*)$/;
const RUNS_NEXT_WORD = /^(?:run|exec|-m|--|node|python3?|bash|sh|bun|tsx|deno|pwsh|ruby|npx)$/;

/** Whether a check would demand a value that the file shows only as one of many. */
export function holdsSampleValue(steps: CommandPattern[], purpose: string, showsSample: boolean): boolean {
  if (!steps.some(({ isOpen }) => isOpen) && (showsSample || MUST_BE_OPEN.test(purpose))) return true;
  if (steps.some(({ spellings: [fixed = ''] }) => PICKS_ONE.test(fixed))) return true;
  if (steps.some(({ sample }) => sample.endsWith(' --help')) && !/help|list|show|see|options|available/i.test(purpose))
    return true;
  // A marker in quotes is the point of its line, and no pattern says which others mean the same.
  if (steps.some(({ sample }) => / -m ["']not /.test(sample)) || /\bsame for\b/i.test(purpose)) return true;
  // The usual way to do a usual job may need any values. A variant is shown with made-up ones.
  const job = purpose.replace(/ \([^()]*\)$/, '');
  const isUsual = !/\b(?:by|per|if|when)\b/i.test(job) && !ONE_OF_MANY.test(job);
  const isKnownJob =
    /[^\0-~]|\b(?:check|verify|start|run|server?)\b/i.test(job) || JOBS.some(({ called }) => called.test(job));
  return steps.some(({ spellings: [fixed = ''], isOpen, regex, given }) => {
    if (SAMPLE.test(fixed) || regex.includes('://') || (isOpen && SCRIPT_WITH_VALUES.test(fixed))) return true;
    // Beside a placeholder, the value of another option is most likely a sample as well.
    const isShown = isOpen && / --[\w-]+ [a-z]+ --[\w-]+$/.test(fixed);
    return (isShown || !(isUsual && isKnownJob)) && given.some((_, at) => isUnhintedValue(given, at, purpose));
  });
}

/** What follows an option or names a file, and is not in the question. Not a program, or what it is told to run. */
function isUnhintedValue(words: (string | undefined)[], at: number, purpose: string): boolean {
  const [before, word] = [words[at - 1], words[at]];
  if (at === 0 || word === undefined || (RUNS_NEXT_WORD.test(before ?? '') && !word.startsWith('-')) || isProgram(word))
    return false;
  if (
    WHOLE_PROJECT.test(word) ||
    JOBS.some((job) => /^\w+$/.test(word) && /^[a-z]+$/.test(word) && new RegExp(job.words).test(word))
  )
    return false;
  if (before === '--rm' || /^bin\//.test(word) || words[at - 1] === 'mix') return false;
  const value = word.startsWith('-')
    ? word.split('=')[1]
    : before === undefined || before.startsWith('-') || /[/.]/.test(word)
      ? word
      : undefined;
  const parts = value?.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return (
    value !== undefined &&
    !parts.every((part) => purpose.toLowerCase().includes(part)) &&
    !purpose.toLowerCase().includes(parts.at(-1) ?? '')
  );
}
