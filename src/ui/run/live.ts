import type { Finding } from '../../report/view/findings.js';
import { grouped, percent } from '../../report/view/numbers.js';
import { armName } from '../../report/view/tallies.js';
import type { TaskLine, View } from '../../report/view/view.js';
import { type Block, faint, type Line, type Row, table, text, toned } from '../layout/blocks.js';
import { titledTable } from '../layout/titled-table.js';
import { rateCell } from './finding.js';
import { checkCurve, trialMarks } from './shapes.js';

const MOST_DEPTH_COLUMNS = 5;

/** A row for each check or task. Where they do not all fit in `height` lines, the worst are shown. */
export function liveBlocks(view: View, height: number): Block[] {
  const tables = view.tables.filter(({ isLive, rows }) => isLive && rows.length + 5 <= height).slice(0, 1);
  const room = Math.max(0, height - 1 - (tables[0] ? tables[0].rows.length + 2 : 0));
  const total = (view.tasks ?? view.findings).length;
  const shown = total <= room ? total : Math.max(0, room - 1);
  const rows = view.tasks ? taskRows(view.tasks, shown) : checkRows(view, shown);
  return [
    ...tables.flatMap((each) => titledTable({ ...each, notes: [] })),
    table(rows, '  '),
    ...(shown < total ? [text(faint(`and ${grouped(total - shown)} more`), '  ')] : []),
  ];
}

function checkRows(view: View, shown: number): Row[] {
  // The rows keep the suite's order, so that rows do not jump about as rates change.
  const findings = view.findings.slice(0, shown).sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  if (!findings[0]) return [];
  if (!view.curve) {
    return [
      ['', ...findings[0].rates.map(({ label }) => faint(armName(label))), faint('so far')],
      ...findings.map((each) => [each.name, ...each.rates.map(({ tally }) => rateCell(tally)), standingSoFar(each)]),
    ];
  }
  const numbered = ({ rates }: Finding): Finding['rates'] =>
    rates.length <= MOST_DEPTH_COLUMNS ? rates : [rates[0]!, rates.at(-1)!];
  return [
    ['', '', ...numbered(findings[0]).map(({ label }) => faint(label.padStart(4))), faint('so far')],
    ...findings.map((each) => [
      each.name,
      checkCurve(each),
      ...numbered(each).map(({ tally }) => percent(tally.rate).padStart(4)),
      standingSoFar(each),
    ]),
  ];
}

function standingSoFar({ standing, isProvisional }: Finding): Line {
  if (standing.key === 'unmeasured' || standing.key === 'unclear') return faint('open');
  const label = `${standing.symbol} ${standing.shortLabel ?? standing.label.toLowerCase()}`;
  return isProvisional ? faint(`${label}?`) : toned(standing.tone, label);
}

function taskRows(results: TaskLine[], shown: number): Row[] {
  const failures = ({ tally }: TaskLine): number => tally.failed + tally.outages;
  const chosen = new Set(results.toSorted((a, b) => failures(b) - failures(a)).slice(0, shown));
  const rows = results
    .filter((result) => chosen.has(result))
    .map(({ id, level, agent, arm, tally, marks }) => [
      id,
      level,
      agent,
      armName(arm),
      rateCell(tally),
      trialMarks(marks),
    ]);
  return [['', 'level', 'agent', '', 'success', 'trials'].map(faint), ...rows];
}
