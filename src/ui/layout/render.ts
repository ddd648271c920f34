import truncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { inert } from '../../text/terminal.js';
import type { Block, Line, Row, Tone } from './blocks.js';

export interface Canvas {
  /** The width is in terminal cells. With Infinity, no line is wrapped. */
  width: number;
  colour: boolean;
  /** Cuts what is too long instead of wrapping it, so that each row takes one line. */
  clip?: boolean;
}

const COLUMN_GAP = '  ';
const NARROWEST_COLUMN = 4;

/** The SGR codes that turn each tone on and off. */
const CODES: Record<Exclude<Tone, 'none'>, [number, number]> = {
  strong: [1, 22],
  faint: [2, 22],
  good: [32, 39],
  fair: [33, 39],
  warn: [35, 39],
  bad: [31, 39],
  accent: [36, 39],
  selected: [7, 27],
};

/** Lays blocks out as lines that are safe to print. */
export function renderBlocks(blocks: Block[], canvas: Canvas): string[] {
  return blocks.flatMap((block) => renderBlock(block, canvas));
}

export function padToWidth(line: string, width: number): string {
  return line + ' '.repeat(Math.max(0, width - stringWidth(line)));
}

function renderBlock(block: Block, canvas: Canvas): string[] {
  if (block.kind === 'table') return renderTable(block.rows, block.indent, canvas);
  if (block.kind === 'verbatim') return fit(paint(block.line, canvas), canvas.clip ? canvas.width : Infinity, canvas);
  const lead = paint(block.lead, canvas);
  const indent = stringWidth(lead);
  return fit(paint(block.line, canvas), canvas.width - indent, canvas).map((line, index) =>
    ((index === 0 ? lead : ' '.repeat(indent)) + line).trimEnd(),
  );
}

function renderTable(rows: (Row | Block)[], indent: string, canvas: Canvas): string[] {
  const painted = rows.map((row) =>
    Array.isArray(row) ? row.map((cell) => paint(cell, canvas).replaceAll('\n', ' ')) : row,
  );
  const widths = columnWidths(
    painted.filter((row) => Array.isArray(row)),
    canvas.width - indent.length,
    canvas,
  );
  return painted.flatMap((row) => {
    if (!Array.isArray(row)) return renderBlock(row, canvas);
    const cells = widths.map((width, column) => fit(row[column] ?? '', width, canvas));
    return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, index) => {
      const parts = widths.flatMap((width, column) =>
        width === 0 ? [] : padToWidth(cells[column]?.[index] ?? '', width),
      );
      return (indent + parts.join(COLUMN_GAP)).trimEnd();
    });
  });
}

/**
 * Makes each column as wide as its cells. If the table does not fit, the widest columns shrink, but not below their
 * longest word if that can be avoided.
 */
function columnWidths(rows: string[][], available: number, { clip }: Canvas): number[] {
  const widestOf = (partsOf: (cell: string) => string[]): number[] => {
    const widths: number[] = [];
    for (const row of rows) {
      row.forEach((cell, column) => {
        for (const part of partsOf(cell)) widths[column] = Math.max(widths[column] ?? 0, stringWidth(part));
      });
    }
    return widths;
  };
  const whole = widestOf((cell) => [cell]);
  const gaps = COLUMN_GAP.length * (whole.filter((width) => width > 0).length - 1);
  const fits = (widths: number[]): boolean => widths.reduce((sum, width) => sum + width, gaps) <= available;
  if (fits(whole)) return whole;

  const words = clip ? [] : widestOf((cell) => cell.split(' '));
  const floors = fits(words) ? words : [];
  const capped = (limit: number): number[] =>
    whole.map((width, column) => Math.min(width, Math.max(limit, floors[column] ?? 0)));
  let limit = available;
  while (limit > NARROWEST_COLUMN && !fits(capped(limit))) limit--;
  return fits(capped(limit)) || floors.length === 0 ? capped(limit) : floors;
}

function fit(painted: string, width: number, { clip }: Canvas): string[] {
  const room = Math.max(2, width);
  if (clip) return [cut(painted.replaceAll('\n', ' '), room)];
  return painted
    .split('\n')
    .flatMap((line) =>
      room === Infinity || stringWidth(line) <= room ? line : wrapAnsi(line, room, { hard: true }).split('\n'),
    );
}

/** cli-truncate can return one cell too many, when a double-width character lies across the limit. */
function cut(line: string, width: number): string {
  const shortened = truncate(line, width);
  return shortened !== line && stringWidth(shortened) > width ? truncate(line, width - 1) : shortened;
}

/** Makes a line's text safe for a terminal, and colours it. */
export function paint(line: Line, { colour }: Canvas): string {
  return [line]
    .flat()
    .map((span) => {
      if (typeof span === 'string') return inert(span);
      if (!colour || span.tone === 'none') return inert(span.text);
      const [on, off] = CODES[span.tone];
      return inert(span.text).replace(/[^\n]+/g, (part) => `\u001B[${on}m${part}\u001B[${off}m`);
    })
    .join('');
}
