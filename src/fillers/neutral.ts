import type { Turn } from '../agents/types.js';
import { literalPattern } from '../checks/matchers/literal.js';
import { leavesOfCheck } from '../checks/needs.js';
import { endsWithin } from '../checks/time-limit.js';
import { isKind, regexOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';

const REGEX_LIMIT_MS = 1000;
const ACKNOWLEDGEMENT = 'Noted.';

export interface Sieve {
  /** The turn without lines that a check matches, and without anything that an agent CLI would expand. */
  sift(turn: Turn): Turn | undefined;
  /** Checks of the reply or the code that match most text, so that no padding can avoid them. */
  unavoidable: string[];
}

/** A line that matches a check could show the agent what to write, or remind it of the rule. */
export function sieveFor(checks: readonly Check[], sample: readonly Turn[]): Sieve {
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
  const cleaned = (text: string): string => defused(text).split('\n').filter(isClean).join('\n').trim();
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
