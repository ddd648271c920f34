import { stripVTControlCharacters } from 'node:util';

/** Text from a user or an agent, made unable to move the cursor, restyle or reorder the screen. Keeps line breaks. */
export function inert(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replaceAll('\t', '  ')
    .replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function inertLine(text: string): string {
  return inert(text).replace(/\s+/g, ' ').trim();
}
