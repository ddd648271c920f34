import type { Trend, TrendSeries } from '../report/trend/types.js';
import { count, rateText } from '../report/view/numbers.js';
import {
  dropEventsOf,
  dropText,
  eventTitle,
  namerOf,
  trendHeadline,
  trendNotes,
  trendQuestion,
  trendStanding,
} from '../report/view/trend.js';
import { printJson } from './json.js';
import { type Block, faint, type Row, sections, strong, table, text, toned, verbatim } from './layout/blocks.js';
import { curve } from './layout/charts.js';
import { print } from './print.js';
import { noteBlocks } from './run/notes.js';

const RECENT_RUNS = 16;
const MOST_EVENTS = 10;
const MOST_DIFF_LINES = 20;

export function printTrend(trend: Trend, { json, page }: { json: boolean; page: string }): void {
  if (!json) return print(trendBlocks(trend, page));
  printJson(trend);
  print(noteBlocks(trendNotes(trend)), process.stderr);
}

function trendBlocks(trend: Trend, page: string): Block[] {
  const nameOf = namerOf(trend);
  const events = dropEventsOf(trend);
  const header = ['', 'runs', 'recent', 'now', ''].map(faint);
  return sections(
    [text(strong(trendQuestion))],
    [table([header, ...trend.series.map((series) => seriesRow(series, nameOf(series)))], '  ')],
    ...events
      .slice(0, MOST_EVENTS)
      .map((event) => [
        text([toned('bad', '✗ '), strong(eventTitle(event))]),
        ...event.drops.map(({ series, drop }) => text([nameOf(series), faint(` ${dropText(drop)}`)], '  ')),
        text(event.changes, '  '),
        ...(event.patch ? diffBlocks(event.patch) : []),
      ]),
    events.length > MOST_EVENTS
      ? [text(faint(`The page has the drops of ${count(events.length - MOST_EVENTS, 'earlier run')}.`))]
      : [],
    noteBlocks(trendNotes(trend)),
    [text(strong(trendHeadline(trend))), verbatim(faint(`Page: ${page}`))],
  );
}

function seriesRow(series: TrendSeries, name: string): Row {
  const { tone, symbol, label } = trendStanding(series);
  const recent = series.points.slice(-RECENT_RUNS);
  const dropped = new Set(series.drops.map(({ to }) => to));
  const columns = curve(
    recent.map(({ tally }) => tally.rate),
    'accent',
  );
  const marked = columns.map((column, index) =>
    typeof column === 'object' && dropped.has(recent[index]!) ? toned('bad', column.text) : column,
  );
  return [
    strong(name),
    String(series.points.length),
    marked,
    rateText(recent.at(-1)!.tally),
    toned(tone, `${symbol} ${label.toLowerCase()}`),
  ];
}

function diffBlocks(patch: string): Block[] {
  const lines = patch
    .trimEnd()
    .split('\n')
    .filter((line) => !line.startsWith('diff '));
  const shown = lines.slice(0, MOST_DIFF_LINES).map((line) => {
    return text(toned(line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : 'faint', line), faint('  │ '));
  });
  const rest = lines.length - shown.length;
  return rest > 0 ? [...shown, text(faint(`And ${count(rest, 'more line')} on the page.`), '  ')] : shown;
}
