import type { Item } from './trial.js';
import type { Excerpt } from './types.js';

const MAX_LENGTH = 300;
const LEAD_IN = 60;

/** The lines of an item on which a match lies, or its beginning. */
export function excerptOf({ text, place, line }: Item, match?: { index: number; length: number }): Excerpt {
  if (!match) return { text: clip(text.trim()), place, ...(line && { line }) };
  const lineStart = match.index === 0 ? 0 : text.lastIndexOf('\n', match.index - 1) + 1;
  const lineBreak = text.indexOf('\n', match.index + Math.max(0, match.length - 1));
  const end = lineBreak === -1 ? text.length : lineBreak;
  const start = end - lineStart > MAX_LENGTH ? Math.max(lineStart, match.index - LEAD_IN) : lineStart;
  const shown = clip(`${start > lineStart ? '…' : ''}${text.slice(start, end).trim()}`);
  return { text: shown, place, ...(line && { line: line + text.slice(0, lineStart).split('\n').length - 1 }) };
}

/** What was there instead of a match. */
export function overviewOf(items: readonly Item[], source: string): Excerpt {
  const [first] = items;
  if (!first) return { text: `(no ${source === 'answer' ? 'reply' : source})`, place: source };
  if (items.length === 1 || source === 'code') return excerptOf(first);
  return { text: clip(items.map(({ text }) => text).join('\n')), place: source };
}

export function clip(text: string): string {
  // Cutting must not leave half of a surrogate pair, which XML cannot hold.
  const cut = (part: string): string => part.replace(/\p{Surrogate}/gu, '');
  return text.length > MAX_LENGTH ? `${cut(text.slice(0, MAX_LENGTH))}…` : cut(text);
}
