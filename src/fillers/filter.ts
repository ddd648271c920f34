import type { Turn } from '../agents/types.js';
import { literalPattern } from '../checks/matchers/literal.js';
import { leavesOfCheck } from '../checks/needs.js';
import { endsWithin } from '../checks/time-limit.js';
import { isKind, regexOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';

const REGEX_LIMIT_MS = 1000;
export const ACKNOWLEDGEMENT = 'Noted.';
const WORD = /\p{Ideographic}|[^\P{L}\p{Ideographic}]+/gu;
const WORDS_IN_A_QUOTE = 6;

export interface PaddingFilter {
  /**
   * Removes the lines that a check matches, and anything that an agent CLI would expand. It may reject the whole turn.
   */
  apply(turn: Turn): Turn | undefined;
  /** Tells whether the filter would drop no line of this text. */
  accepts(text: string): boolean;
  /** The ids of checks on the answer or the code that match most text, so that no padding can avoid them. */
  unavoidable: string[];
}

/**
 * Padding must not show the agent what to write, or remind it of a rule. So the filter drops lines that match a check,
 * and lines of the `instructions`, which a saved conversation contains if the agent read the file.
 */
export function paddingFilterFor(
  checks: readonly Check[],
  sample: readonly Turn[],
  instructions: readonly string[] = [],
): PaddingFilter {
  const lines = sample.flatMap(({ user, assistant }) => `${user}\n${assistant}`.split('\n')).filter(Boolean);
  const patterns: RegExp[] = [];
  const unavoidable = new Set<string>();
  for (const check of checks) {
    for (const pattern of patternsOf(check)) {
      let hits = Infinity;
      endsWithin(REGEX_LIMIT_MS, () => (hits = lines.filter((line) => pattern.test(line)).length));
      if (hits <= lines.length * 0.8) patterns.push(pattern);
      else if (check.in === 'answer' || check.in === 'code') unavoidable.add(check.id);
    }
  }

  const isClean = (text: string): boolean => !patterns.some((pattern) => pattern.test(text));
  const quotesInstructions = quoteDetectorFor(instructions);
  const cleaned = (text: string): string =>
    withoutCliSyntax(text)
      .split('\n')
      .filter((line) => isClean(line) && !quotesInstructions(line))
      .join('\n')
      .trim();
  const apply = (turn: Turn): Turn | undefined => {
    let filtered: Turn | undefined;
    endsWithin(REGEX_LIMIT_MS, () => {
      const [user, assistant] = [cleaned(turn.user), cleaned(turn.assistant) || ACKNOWLEDGEMENT];
      if (user && isClean(user)) filtered = { user: user.replace(/^[/!]/, '> $&'), assistant };
    });
    return filtered;
  };
  const accepts = (text: string): boolean => {
    let isAccepted = false;
    endsWithin(REGEX_LIMIT_MS, () => {
      isAccepted = isClean(text) && text.split(/\r?\n/).every((line) => isClean(line) && !quotesInstructions(line));
    });
    return isAccepted;
  };
  return { apply, accepts, unavoidable: [...unavoidable] };
}

/** Compares runs of words, so that line numbers, list markers and different wrapping do not hide a quote. */
function quoteDetectorFor(instructions: readonly string[]): (line: string) => boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
  const runsOf = (words: string[], length: number): string[] =>
    words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(' '));
  const lines = instructions.flatMap((text) => text.split('\n').map(wordsOf));
  const known = new Set(lines.flatMap((words) => runsOf(words, Math.max(2, Math.min(WORDS_IN_A_QUOTE, words.length)))));
  return (line) => {
    const words = wordsOf(line);
    return known.has(words.join(' ')) || runsOf(words, WORDS_IN_A_QUOTE).some((run) => known.has(run));
  };
}

function patternsOf(check: Check): RegExp[] {
  return leavesOfCheck(check).flatMap((leaf) => {
    if (isKind(leaf, 'regex')) return [regexOf(leaf)];
    // Case and the end of the word are ignored, since "Mocks" reminds the agent of a rule as much as "mock" does.
    return typeof leaf === 'string' ? [new RegExp(literalPattern(leaf).source.replace(/(?<=\w{4})\\b$/, ''), 'i')] : [];
  });
}

/** Agent CLIs insert the file named after an `@`, and run a line that starts with `/` as a command. */
function withoutCliSyntax(text: string): string {
  return text
    .replaceAll('@', '＠')
    .replace(/^([ \t]*)\//gm, '$1∕')
    .replaceAll('\0', '');
}
