import { clipLine } from '../../text/clip.js';
import { missing } from './numbers.js';
import type { Overview } from './overview.js';
import { titleOf } from './rules.js';
import type { Cell, Table } from './tables.js';

/** Has a row for each tested rule, and a column for each agent or kind of past work. */
export function ruleTable({ groups, columns }: Overview): Table {
  const rows = groups.flatMap(({ results }) => results).filter(({ state }) => state !== 'untested');
  return {
    title: 'Each tested rule, and how often its check passed',
    columns: ['Rule', ...columns],
    rows: rows.map((rule) => [
      { text: clipLine(titleOf(rule), 60) },
      ...columns.map((column): Cell => {
        const cell = rule.cells.find((each) => each.column === column);
        return cell ? { text: cell.brief, tone: cell.tone } : { text: missing };
      }),
    ]),
    notes: [],
  };
}
