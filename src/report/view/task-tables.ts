import { groupBy } from '../trials.js';
import type { Difference, Leaderboard, LeaderboardEntry, SummaryOf, TaskStanding } from '../types.js';
import {
  compact,
  dollars,
  duration,
  intervalText,
  missing,
  percent,
  points,
  rateText,
  unjudgedText,
} from './numbers.js';
import { symbols } from './standings.js';
import type { Cell, Table } from './tables.js';

export function taskTables({ leaderboard, agents }: SummaryOf<'tasks'>): Table[] {
  const arms = new Set(leaderboard.entries.map(({ arm }) => arm));
  const named = (name: string, arm: string): string => (arms.size > 1 || arm !== 'present' ? `${name} (${arm})` : name);
  const entries = leaderboard.entries.map((entry) => ({ ...entry, name: named(entry.agent, entry.arm) }));
  const byTask = [...groupBy(leaderboard.tasks, ({ task }) => task).values()].flat();
  const racing = agents.length > 1 && leaderboard.withheld.length === 0;
  return [
    standings(entries, leaderboard, racing),
    effort(entries),
    {
      title: 'By task',
      columns: ['Task', 'Level', ...agents.map(({ key }) => key), ...(racing ? ['Fastest'] : [])],
      rows: byTask.map((standing) => [
        ...cells(named(standing.task, standing.arm), standing.level),
        ...standing.agents.map(outcomeCell),
        ...(racing ? cells(fastestText(standing)) : []),
      ]),
      notes: [`${symbols.good} success, ${symbols.fair} partial, ${symbols.bad} failed, ${symbols.none} outage.`],
    },
    ...(leaderboard.arms.length > 0 ? [armTable(leaderboard)] : []),
  ];
}

type NamedEntry = LeaderboardEntry & { name: string };

function standings(entries: NamedEntry[], { withheld }: Leaderboard, racing: boolean): Table {
  const tied = ({ arm, rank }: NamedEntry): boolean =>
    rank !== null && entries.filter((other) => other.arm === arm && other.rank === rank).length > 1;
  return {
    title: racing ? 'Leaderboard' : 'Results',
    columns: [...(racing ? ['Rank'] : []), 'Agent', 'Runs', 'Success', 'Interval', 'Score', 'Tests', 'Stable'],
    rows: entries.map((entry) =>
      cells(
        ...(racing ? [`${entry.rank ?? missing}${tied(entry) ? '=' : ''}`] : []),
        entry.name,
        String(entry.tally.assigned),
        rateText(entry.tally),
        intervalText(entry.tally.interval),
        entry.meanScore?.toFixed(2) ?? missing,
        percent(entry.testPassRate),
        percent(entry.stability),
      ),
    ),
    notes: [
      ...withheld.map((reason) => `No ranking. ${reason}`),
      ...(racing && entries.some(tied) ? ['= A tie: the difference may be noise.'] : []),
      ...entries.flatMap(({ name, tally }) => (unjudgedText(tally) ? [`${name}: ${unjudgedText(tally)}.`] : [])),
    ],
  };
}

function effort(entries: NamedEntry[]): Table {
  const rows = entries.map(({ name, meanSecondsToSuccess, overBudget, tokens, cost }) => {
    const over = overBudget.trials === 0 ? 'never' : `${overBudget.trials}×, by ${duration(overBudget.seconds)}`;
    return cells(name, duration(meanSecondsToSuccess), over, compact(tokens), dollars(cost));
  });
  const columns = ['Agent', 'Time to success', 'Over time budget', 'Tokens', 'Cost'];
  return { title: 'Time and cost', columns, rows, notes: [] };
}

function outcomeCell({ success, partial, failed, outage }: TaskStanding['agents'][number]): Cell {
  const counts = [
    [symbols.good, success],
    [symbols.fair, partial],
    [symbols.bad, failed],
    [symbols.none, outage],
  ];
  const text = counts.flatMap(([symbol, times]) => (times ? [`${symbol}${times}`] : [])).join(' ') || missing;
  if (success + partial + failed === 0) return { text, tone: 'none' };
  return { text, tone: partial + failed === 0 ? 'good' : success + partial === 0 ? 'bad' : 'fair' };
}

function fastestText({ fastest, agents }: TaskStanding): string {
  const times = fastest.map(
    (key) => `${key} ${duration(agents.find(({ agent }) => agent === key)!.meanSecondsToSuccess)}`,
  );
  return times.length > 1 ? `tie: ${times.join(', ')}` : (times[0] ?? missing);
}

function armTable({ arms }: Leaderboard): Table {
  const signed = (show: (size: number) => string) => (amount: number) =>
    `${amount < 0 ? '-' : '+'}${show(Math.abs(amount))}`;
  const cell = ({ difference, direction }: Difference, show: (amount: number) => string, wanted: string): Cell => {
    if (difference === null) return { text: missing };
    if (direction === 'tie') return { text: `tie (${show(difference)})` };
    const tone = direction === wanted ? 'good' : 'bad';
    return { text: `${symbols[tone]} ${show(difference)}`, tone };
  };
  return {
    title: 'What the instructions add',
    columns: ['Agent', 'Success', 'Time a trial', 'Cost a trial'],
    rows: arms.map(({ agent, success, seconds, cost }) => [
      { text: agent },
      cell(success, points, 'higher'),
      cell(seconds, signed(duration), 'lower'),
      cell(cost, signed(dollars), 'lower'),
    ]),
    notes: ['Present less hidden. A difference that may be noise is a tie.'],
  };
}

function cells(...texts: string[]): Cell[] {
  return texts.map((text) => ({ text }));
}
