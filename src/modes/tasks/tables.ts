import type { SummaryHead } from '../../report/trials/types.js';
import { agentLabel } from '../../report/view/agent-label.js';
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
} from '../../report/view/numbers.js';
import { symbols } from '../../report/view/standings.js';
import type { Cell, Table } from '../../report/view/tables.js';
import { armName } from '../../report/view/tallies.js';
import { groupBy } from '../../text/group-by.js';
import type { MeasuredGap, Leaderboard, LeaderboardEntry, TaskResults, TaskStanding } from './types.js';

export function taskTables({ leaderboard, agents }: SummaryHead & TaskResults): Table[] {
  const arms = new Set(leaderboard.entries.map(({ arm }) => arm));
  const named = (name: string, arm: string): string =>
    arms.size > 1 || arm !== 'present' ? `${name} (${armName(arm)})` : name;
  const entries = leaderboard.entries.map((entry) => ({ ...entry, name: named(entry.agent, entry.arm) }));
  const byTask = [...groupBy(leaderboard.tasks, ({ task }) => task).values()].flat();
  const racing = agents.length > 1 && leaderboard.withheld.length === 0;
  return [
    ...[...groupBy(leaderboard.entries, ({ arm }) => arm)].map(([arm, field], index) => ({
      ...standings(field, racing, index === 0 ? leaderboard.withheld : undefined),
      title: named(racing ? 'Leaderboard' : 'Results', arm),
      plot: index === 0 ? successPlot(leaderboard, agents) : undefined,
    })),
    ...(leaderboard.arms.length > 0 ? [armTable(leaderboard)] : []),
    effort(entries),
    {
      title: 'By task',
      columns: ['Task', 'Level', ...agents.map(({ key }) => key), ...(racing ? ['Fastest'] : [])],
      rows: byTask.map((standing) => [
        ...cells(named(standing.task, standing.arm), standing.level),
        ...standing.agents.map(outcomeCell),
        ...(racing ? cells(fastestText(standing)) : []),
      ]),
      notes: [
        `${symbols.good} success, ${symbols.fair} partial, ${symbols.bad} failed, ${symbols.none} outage${racing ? ', = a tie' : ''}.`,
      ],
    },
  ];
}

function successPlot({ entries }: Leaderboard, agents: SummaryHead['agents']): Table['plot'] {
  return {
    caption: 'Success, with its 95% interval',
    groups: [...groupBy(entries, ({ agent }) => agent)].map(([agent, own]) => ({
      name: agentLabel(agents.find(({ key }) => key === agent)!),
      rates: own.map(({ arm, tally }) => ({ label: arm, tally, tone: arm === 'hidden' ? undefined : 'good' })),
    })),
  };
}

type NamedEntry = LeaderboardEntry & { name: string };

/** Only the first table gets `withheld`, and so only that one carries the explanations. */
function standings(entries: LeaderboardEntry[], racing: boolean, withheld?: string[]): Omit<Table, 'title'> {
  const tied = ({ rank }: LeaderboardEntry): boolean =>
    rank !== null && entries.filter((other) => other.rank === rank).length > 1;
  const legend =
    'Interval: the true rate of success lies in it, 95 times in 100. Score: the mean worth of a run, by default 1 for a success and 0.5 for a partial one. Tests: the share that passed. Stable: tasks whose runs all ended alike.';
  return {
    columns: [...(racing ? ['Rank'] : []), 'Agent', 'Runs', 'Success', 'Interval', 'Score', 'Tests', 'Stable'],
    rows: entries.map((entry) =>
      cells(
        ...(racing ? [`${entry.rank ?? missing}${tied(entry) ? '=' : ''}`] : []),
        entry.agent,
        String(entry.tally.assigned),
        rateText(entry.tally),
        intervalText(entry.tally.interval),
        entry.meanScore?.toFixed(2) ?? missing,
        percent(entry.testPassRate),
        percent(entry.stability),
      ),
    ),
    notes: [
      ...(withheld ? [...withheld.map((reason) => `No ranking. ${reason}`), legend] : []),
      ...(racing && entries.some(tied) ? ['Ranks marked = are tied: the difference may be noise.'] : []),
      ...entries.flatMap(({ agent, tally }) => (unjudgedText(tally) ? [`${agent}: ${unjudgedText(tally)}.`] : [])),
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
  return { text, tone: partial + failed === 0 ? 'good' : success < partial + failed ? 'bad' : 'fair' };
}

function fastestText({ fastest, agents }: TaskStanding): string {
  if (fastest.length === 0) return missing;
  if (fastest.length > 1) return fastest.join(' = ');
  return `${fastest[0]} (${duration(agents.find(({ agent }) => agent === fastest[0])!.meanSecondsToSuccess)})`;
}

function armTable({ arms }: Leaderboard): Table {
  const signed = (show: (size: number) => string) => (amount: number) =>
    `${amount < 0 ? '-' : '+'}${show(Math.abs(amount))}`;
  const cell = ({ difference, direction }: MeasuredGap, show: (amount: number) => string, wanted: string): Cell => {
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
    notes: ['Each figure is that with the file less that without it. A difference that may be noise is a tie.'],
  };
}

function cells(...texts: string[]): Cell[] {
  return texts.map((text) => ({ text }));
}
