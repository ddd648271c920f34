/**
 * Blocks describe output apart from its width and colours. Any text may go in: `renderBlocks` makes it safe to print.
 */

import type { Tone as VerdictTone } from '../../report/view/standings.js';

export type Tone = VerdictTone | 'strong' | 'faint' | 'accent' | 'selected';
export type Span = string | { text: string; tone: Tone };
export type Line = Span | Span[];
export type Row = Line[];

export type Block =
  /** The text wraps, and its later lines are indented by the width of `lead`. */
  | { kind: 'text'; line: Line; lead: Line }
  /** A path or a command is never wrapped, so that it can be copied. */
  | { kind: 'verbatim'; line: Line }
  /** Blocks may stand between the rows, which still share their columns. Only rows are indented. */
  | { kind: 'table'; rows: (Row | Block)[]; indent: string };

export function text(line: Line, lead: Line = ''): Block {
  return { kind: 'text', line, lead };
}

export function verbatim(line: Line): Block {
  return { kind: 'verbatim', line };
}

export function table(rows: (Row | Block)[], indent = ''): Block {
  return { kind: 'table', rows, indent };
}

export const blank: Block = text('');

export function toned(tone: Tone, content: string): Span {
  return { text: content, tone };
}

export const strong = (content: string): Span => toned('strong', content);
export const faint = (content: string): Span => toned('faint', content);

export function plainText(line: Line): string {
  if (Array.isArray(line)) return line.map(plainText).join('');
  return typeof line === 'string' ? line : line.text;
}

/** Joins the sections that are not empty, with a blank line between them. */
export function sections(...parts: Block[][]): Block[] {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index === 0 ? part : [blank, ...part]));
}
