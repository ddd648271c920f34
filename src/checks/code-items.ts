import { posix } from 'node:path';
import type { Code, Nodes } from 'mdast';
import type { FileChange } from '../workspace/types.js';
import type { Item } from './trial.js';

export function addedLinesOf({ path, added, content }: FileChange): Item[] {
  const document = {
    label: posix.extname(path).slice(1) || posix.basename(path).replace(/^\./, ''),
    content,
    firstLine: 1,
  };
  return added
    .filter(({ text }) => text.trim() !== '')
    .map(({ line, text }) => ({ text: plainText(text), place: path, line, paths: [path], document }));
}

export async function fencedCodeOf(answer: string): Promise<Item[]> {
  if (!/```|~~~/.test(answer)) return [];
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const blocks: Code[] = [];
  const waiting: Nodes[] = [fromMarkdown(answer)];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.type === 'code') blocks.push(node);
    if ('children' in node) for (const child of node.children) waiting.push(child);
  }
  return blocks
    .reverse()
    .filter(({ position }) => /^(?:```|~~~)/.test(answer.slice(position?.start.offset)))
    .map(itemOf)
    .filter(({ text }) => text.trim() !== '');
}

/** One spelling for line ends and accents, so that `$` and literal text match however a file was saved. */
export function plainText(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').normalize();
}

function itemOf({ lang, value, position }: Code): Item {
  const label = /^\w*/.exec(lang ?? '')![0].toLowerCase();
  const isDiff = label === 'diff' || label === 'patch';
  // A diff's other lines are old code. They are blanked, so that line numbers stay true.
  const text = plainText(isDiff ? value.replace(/^(?:\+(?!\+\+ )(.*)|.*)$/gm, '$1') : value);
  const line = (position?.start.line ?? 0) + 1;
  return { text, place: 'answer', line, document: { label: isDiff ? '' : label, content: text, firstLine: line } };
}
