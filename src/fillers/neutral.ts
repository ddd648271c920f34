import type { Turn } from '../agents/types.js';
import { literalPattern } from '../checks/matchers/literal.js';
import { leavesOfCheck } from '../checks/needs.js';
import { endsWithin } from '../checks/time-limit.js';
import { isKind, regexOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';

const REGEX_LIMIT_MS = 1000;
const ACKNOWLEDGEMENT = 'Noted.';
const WORD = /\p{Ideographic}|[^\P{L}\p{Ideographic}]+/gu;
const TELLING_WORDS = 6;

export interface Sieve {
  /** The turn without lines that a check matches, and without anything that an agent CLI would expand. */
  sift(turn: Turn): Turn | undefined;
  /** Checks of the reply or the code that match most text, so that no padding can avoid them. */
  unavoidable: string[];
}

/**
 * A line that matches a check could show the agent what to write, or remind it of the rule. So would a line of the
 * `instructions`, which a saved conversation holds wherever the agent read the file.
 */
export function sieveFor(
  checks: readonly Check[],
  sample: readonly Turn[],
  instructions: readonly string[] = [],
): Sieve {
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
  const recites = reciterOf(instructions);
  const cleaned = (text: string): string =>
    defused(text)
      .split('\n')
      .filter((line) => isClean(line) && !recites(line))
      .join('\n')
      .trim();
  const sift = (turn: Turn): Turn | undefined => {
    let sifted: Turn | undefined;
    endsWithin(REGEX_LIMIT_MS, () => {
      const [user, assistant] = [cleaned(turn.user), cleaned(turn.assistant) || ACKNOWLEDGEMENT];
      if (user && isClean(user)) sifted = { user: user.replace(/^[/!]/, '> $&'), assistant };
    });
    return sifted;
  };
  return { sift, unavoidable: [...unavoidable] };
}

/** Goes by runs of words, so that line numbers, list marks and other wraps make no difference. */
function reciterOf(instructions: readonly string[]): (line: string) => boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
  const runsOf = (words: string[], length: number): string[] =>
    words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(' '));
  const lines = instructions.flatMap((text) => text.split('\n').map(wordsOf));
  const known = new Set(lines.flatMap((words) => runsOf(words, Math.max(2, Math.min(TELLING_WORDS, words.length)))));
  return (line) => {
    const words = wordsOf(line);
    return known.has(words.join(' ')) || runsOf(words, TELLING_WORDS).some((run) => known.has(run));
  };
}

function patternsOf(check: Check): RegExp[] {
  return leavesOfCheck(check).flatMap((leaf) => {
    if (isKind(leaf, 'regex')) return [regexOf(leaf)];
    // A line may begin with the word, or hold its plural, and still put it in the agent's mind.
    return typeof leaf === 'string' ? [new RegExp(literalPattern(leaf).source.replace(/(?<=\w{4})\\b$/, ''), 'i')] : [];
  });
}

/** CLIs inline the file after an `@`, and run what follows a leading `/`. */
function defused(text: string): string {
  return text
    .replaceAll('@', '＠')
    .replace(/^([ \t]*)\//gm, '$1∕')
    .replaceAll('\0', '');
}
