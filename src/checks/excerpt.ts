import type { Excerpt } from '../evidence/results.js';
import { showWords } from '../shell/words.js';
import { describeMatcher } from '../suite/describe.js';
import type { Condition } from '../suite/types.js';
import { clip as shorten } from '../text/clip.js';
import type { Item } from './item.js';

const MAX_LENGTH = 300;
const LEAD_IN = 60;
const LONGEST_WORD = 80;

/** Returns the lines of an item that hold the match. Without a match, it returns the item's beginning. */
export function excerptOf(item: Item, match?: { index: number; length: number }): Excerpt {
  const { text, place, moment } = item;
  const line = item.document?.isFragment ? undefined : item.line;
  const origin = { place, ...(moment && { moment }) };
  // Long words are shortened, since a commit's message would push the options after it out of sight.
  const brief = item.command && showWords(item.command.words.map((word) => shorten(word, LONGEST_WORD)));
  if (!match)
    return {
      text: clipExcerpt(text.length > 2 * LONGEST_WORD && brief ? brief : text.trim()),
      ...origin,
      ...(line && { line }),
    };
  const lineStart = match.index === 0 ? 0 : text.lastIndexOf('\n', match.index - 1) + 1;
  const lineBreak = text.indexOf('\n', match.index + Math.max(0, match.length - 1));
  const end = lineBreak === -1 ? text.length : lineBreak;
  const start = end - lineStart > MAX_LENGTH ? Math.max(lineStart, match.index - LEAD_IN) : lineStart;
  const shown = clipExcerpt(`${start > lineStart ? '…' : ''}${text.slice(start, end).trim()}`);
  return { text: shown, ...origin, ...(line && { line: line + text.slice(0, lineStart).split('\n').length - 1 }) };
}

/** Says what a check wanted and did not find, and what was there instead. */
export function missingFrom(items: readonly Item[], { in: source, matcher, quantifier }: Condition): Excerpt {
  const noun = source === 'answer' ? 'the reply' : source === 'code' ? 'the added code' : `the ${source}`;
  const wanted =
    quantifier === 'each'
      ? `Nothing in ${noun} to check.`
      : `Wanted ${describeMatcher(matcher)}; not found in ${noun}.`;
  const instead = source === 'code' ? [] : items.map(({ text }) => text.trim().slice(0, MAX_LENGTH));
  return { text: clipExcerpt([wanted, ...instead].join('\n')), place: source, isMissing: true };
}

export function clipExcerpt(text: string): string {
  // Cutting must not leave half of a surrogate pair, which XML cannot hold.
  const cut = (part: string): string => part.replace(/\p{Surrogate}/gu, '');
  // A slice keeps the whole of its text in memory, and an excerpt lives as long as the run, so it is copied.
  return structuredClone(text.length > MAX_LENGTH ? `${cut(text.slice(0, MAX_LENGTH))}…` : cut(text));
}
