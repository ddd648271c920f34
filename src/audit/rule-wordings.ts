import { comparable, comparableQuote } from '../instructions/locate.js';
import type { Rule } from '../instructions/types.js';

const NEGATION = / (never|not|no|avoid|n ' t|don ' t)$/;
const FILLER = new Set(
  'a an the to of in on for and or is are be it its you your we must should always do not never don t use all any every each please'.split(
    ' ',
  ),
);

/** Tells whether a text states a rule in these words. Both have been through `comparable`. */
export function states(text: string, wording: string): boolean {
  for (let at = text.indexOf(wording); at >= 0; at = text.indexOf(wording, at + 1)) {
    // "Use tabs" is also a part of "Never use tabs".
    if (!NEGATION.test(text.slice(Math.max(0, at - 10), at))) return true;
  }
  return false;
}

/**
 * Of the rules that one edit removed, the one that said the same as `rule` in other words. A rule that was changed in
 * substance is a new rule, so the sense, the names in code marks, their order and the numbers must all be the same.
 */
export function earlierWordingOf(rule: Pick<Rule, 'text' | 'negative'>, removed: readonly Rule[]): Rule | undefined {
  const words = wordsOf(rule.text);
  const scored = removed.flatMap((earlier) => {
    const names = namesOf(rule.text).length > 0 ? namesOf(rule.text) : namesOf(earlier.text);
    const keepsNames = [rule, earlier].every(({ text }) => holdsInOrder(comparable(text), names));
    if (earlier.negative !== rule.negative || !keepsNames || numbersOf(earlier.text) !== numbersOf(rule.text))
      return [];
    const earlierWords = wordsOf(earlier.text);
    const share = words.filter((word) => earlierWords.includes(word)).length / words.length;
    return share >= (names.length > 0 ? 0.3 : 0.75) ? { earlier, share } : [];
  });
  return scored.sort((a, b) => b.share - a.share)[0]?.earlier;
}

function namesOf(text: string): string[] {
  return [...text.matchAll(/`([^`\n]+)`/g)].map((match) => comparableQuote(match[1]!));
}

function holdsInOrder(text: string, names: readonly string[]): boolean {
  let at = 0;
  return names.every((name) => (at = text.indexOf(name, at)) >= 0);
}

function numbersOf(text: string): string {
  return String(text.replace(/^\s*\d+[.)] /, '').match(/\d+/g));
}

/** The first letters of each word stand for it, so that "commits" and "committing" are alike. */
function wordsOf(text: string): string[] {
  const words = comparable(text)
    .split(' ')
    .filter((word) => /\p{L}/u.test(word) && !FILLER.has(word));
  return [...new Set(words.map((word) => word.replace(/s$/, '').slice(0, 5)))];
}
