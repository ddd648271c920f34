import type { Table } from '../../report/view/tables.js';
import { type Block, faint, strong, table, text, toned } from './blocks.js';

/** Turns a table that all report formats share into blocks. */
export function titledTable({ title, columns, rows, notes }: Table): Block[] {
  const cells = rows.map((row) => row.map((cell) => (cell.tone ? toned(cell.tone, cell.text) : cell.text)));
  return [
    text(strong(title)),
    table([columns.map(faint), ...cells], '  '),
    ...notes.map((note) => text(faint(note), '  ')),
  ];
}
