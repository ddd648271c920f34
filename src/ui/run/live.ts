import type { Summary, SummaryOf } from '../../report/types.js';
import { type Finding, findingsOf } from '../../report/view/findings.js';
import { grouped, percent } from '../../report/view/numbers.js';
import { tablesOf } from '../../report/view/tables.js';
import { type Block, faint, type Line, type Row, table, text, toned } from '../layout/blocks.js';
import { titledTable } from '../layout/titled-table.js';
import { rateCell } from './finding.js';
import { checkCurve, trialMarks } from './shapes.js';

const MOST_DEPTH_COLUMNS = 5;

/** A row for each check or task. Where they do not all fit in `height` lines, the worst are shown. */
export function liveBlocks(summary: Summary, height: number): Block[] {
  // Until `improve` has chosen a rewrite, its trials appear only in the table that compares the rewrites.
  const race =
    summary.mode === 'improve'
      ? tablesOf(summary)
          .filter(({ rows }) => rows.length + 5 <= height)
          .slice(0, 1)
      : [];
  const room = Math.max(0, height - 1 - (race[0] ? race[0].rows.length + 2 : 0));
  const total = summary.results.length;
  const shown = total <= room ? total : Math.max(0, room - 1);
  const rows = summary.mode === 'tasks' ? taskRows(summary, shown) : checkRows(summary, shown);
  return [
    ...race.flatMap((each) => titledTable({ ...each, notes: [] })),
    table(rows, '  '),
    ...(shown < total ? [text(faint(`and ${grouped(total - shown)} more`), '  ')] : []),
  ];
}

function checkRows(summary: Summary, shown: number): Row[] {
  // The rows keep the suite's order, so that rows do not jump about as rates change.
  const places = new Map<unknown, number>(summary.results.map((result, index) => [result, index]));
  const findings = findingsOf(summary)
    .slice(0, shown)
    .sort((a, b) => places.get(a.result)! - places.get(b.result)!);
  if (!findings[0]) return [];
  if (summary.mode !== 'decay') {
    return [
      ['', ...findings[0].tallies.map(({ label }) => faint(label)), faint('so far')],
      ...findings.map((each) => [each.name, ...each.tallies.map(({ tally }) => rateCell(tally)), standingSoFar(each)]),
    ];
  }
  const numbered = ({ tallies }: Finding): Finding['tallies'] =>
    tallies.length <= MOST_DEPTH_COLUMNS ? tallies : [tallies[0]!, tallies.at(-1)!];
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

function standingSoFar({ standing, tags }: Finding): Line {
  if (standing.key === 'unmeasured' || standing.key === 'unclear') return faint('open');
  const label = `${standing.symbol} ${standing.key === 'fails-unpadded' ? 'fails at 0' : standing.label.toLowerCase()}`;
  return tags.includes('provisional') ? faint(`${label}?`) : toned(standing.tone, label);
}

function taskRows({ results }: SummaryOf<'tasks'>, shown: number): Row[] {
  const failures = ({ tally }: (typeof results)[number]): number => tally.failed + tally.outages;
  const chosen = new Set(results.toSorted((a, b) => failures(b) - failures(a)).slice(0, shown));
  const rows = results
    .filter((result) => chosen.has(result))
    .map(({ task, level, agent, arm, tally, trials }) => [
      task,
      level,
      agent,
      arm,
      rateCell(tally),
      trialMarks(trials),
    ]);
  return [['', 'level', 'agent', 'arm', 'success', 'trials'].map(faint), ...rows];
}
