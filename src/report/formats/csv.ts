import { stringify } from 'csv-stringify/sync';
import { inertLine } from '../../text/terminal.js';
import type { View } from '../view/view.js';

/** Without the byte order mark, Excel reads UTF-8 as the system's code page. */
export function csvOf({ columns, rows }: View['csv']): string {
  const cast = { string: (text: string) => (/^[\w.:-]*$/.test(text) ? text : inertLine(text)), boolean: String };
  return stringify(rows, { header: true, columns, bom: true, escape_formulas: true, cast });
}
