import type { Run } from '../../ledger/types.js';
import type { Summary, SummaryOf } from '../../report/types.js';
import { type Finding, findingsOf } from '../../report/view/findings.js';
import { grouped, percent } from '../../report/view/numbers.js';
import { tablesOf } from '../../report/view/tables.js';
import type { Progress } from '../../runner/events.js';
import { type Block, faint, type Line, type Row, type Span, table, text, toned } from '../layout/blocks.js';
import { bar } from '../layout/charts.js';
import { titledTable } from '../layout/titled-table.js';
import { rateCell } from './finding.js';
import { progressText } from './progress.js';
import { checkCurve, trialMarks } from './shapes.js';

export interface LiveState {
  run: Run;
  summary: Summary;
  progress: Progress;
  /** The lines that the view may take. */
  height: number;
  /** Turns the spinner. */
  frame: number;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const MOST_DEPTH_COLUMNS = 5;

/** A row for each check or task, then the progress. Where they do not all fit, the worst are shown. */
export function liveBlocks({ run, summary, progress, height, frame }: LiveState): Block[] {
  // Until a rewrite has won its race, every trial is in that table.
  const race =
    summary.mode === 'improve'
      ? tablesOf(summary)
          .filter(({ rows }) => rows.length + 6 <= height)
          .slice(0, 1)
      : [];
  const room = Math.max(0, height - 2 - (race[0] ? race[0].rows.length + 2 : 0));
  const total = summary.results.length;
  const shown = total <= room ? total : Math.max(0, room - 1);
  const rows = summary.mode === 'tasks' ? taskRows(summary, shown) : checkRows(summary, shown);
  const share = progress.expected === 0 ? 0 : progress.done / progress.expected;
  return [
    ...race.flatMap((each) => titledTable({ ...each, notes: [] })),
    table(rows, '  '),
    ...(shown < total ? [text(faint(`and ${grouped(total - shown)} more`), '  ')] : []),
    text([spinner(frame), ...bar(share, 10, 'accent'), ` ${progressText(progress, run)}`]),
  ];
}

/** Before the first trial: copying the repo, `prepare` and the proof of delivery can take a while. */
export function waitingBlocks(frame: number): Block[] {
  return [text([spinner(frame), faint('Working')])];
}

function spinner(frame: number): Span {
  return toned('accent', `${SPINNER[frame % SPINNER.length]} `);
}

function checkRows(summary: Summary, shown: number): Row[] {
  // In the suite's order, so that rows do not jump about as rates change.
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
