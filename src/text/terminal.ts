import { stripVTControlCharacters } from 'node:util';

/**
 * Makes text from a user or an agent safe to print: it can no longer move the cursor, change colours or reorder what is
 * shown. Line breaks are kept.
 */
export function inert(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replaceAll('\t', '  ')
    .replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function inertLine(text: string): string {
  return inert(text).replace(/\s+/g, ' ').trim();
}
