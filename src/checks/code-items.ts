import { posix } from 'node:path';
import MarkdownIt, { type Token } from 'markdown-it';
import type { FileChange } from '../evidence/changes.js';
import { withRepeats } from '../evidence/new-lines.js';
import type { Item } from './item.js';

const markdown = new MarkdownIt().disable('inline');

export function addedLinesOf({ path, added, content }: FileChange): Item[] {
  const label = posix.extname(path).slice(1) || posix.basename(path).replace(/^\./, '');
  const whole = { label, content, firstLine: 1 };
  return withRepeats(added)
    .filter(({ text }) => text.trim() !== '')
    .map(({ line, text, fragment, moment, isDoubtful, replaced }) => ({
      text: plainText(text),
      place: path,
      line,
      paths: [path],
      document: fragment === undefined ? whole : { ...whole, content: fragment, isFragment: true },
      moment,
      replaced,
      doubt: isDoubtful && `There is no telling whether the agent left these lines in ${path}.`,
    }));
}

export function fencedCodeOf(answer: string): Item[] {
  if (!/```|~~~/.test(answer)) return [];
  return markdown
    .parse(answer, {})
    .filter(({ type }) => type === 'fence')
    .map(itemOf)
    .filter(({ text }) => text.trim() !== '');
}

/** Normalizes line ends and accents, so that `$` and literal text match however a file was saved. */
export function plainText(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').normalize();
}

function itemOf({ info, content, map }: Token): Item {
  const value = content.replace(/\n$/, '');
  const label = /^\w*/.exec(info.trim())![0].toLowerCase();
  const isDiff = label === 'diff' || label === 'patch';
  // A diff's other lines are old code. They are blanked, so that line numbers stay true.
  const text = plainText(isDiff ? value.replace(/^(?:\+(?!\+\+ )(.*)|.*)$/gm, '$1') : value);
  const line = (map?.[0] ?? 0) + 2;
  return { text, place: 'answer', line, document: { label: isDiff ? '' : label, content: text, firstLine: line } };
}
