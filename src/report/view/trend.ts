import { changesText } from '../trend/changes.js';
import type { Drop, Trend, TrendPoint, TrendSeries } from '../trend/types.js';
import { clipLine } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import { count, rateText } from './numbers.js';
import { symbols, type Standing } from './standings.js';

export const trendQuestion = 'Has anything got worse?';

export function trendHeadline({ runs, series }: Trend): string {
  if (series.every(({ points }) => points.length < 2)) return 'Nothing has been measured twice yet.';
  const subjects = [...groupBy(series, ({ kind, rule, id }) => `${kind} ${rule ?? id}`).values()];
  const dropped = subjects.filter((own) => own.some(({ drops }) => drops.length > 0)).length;
  const over = `over ${count(runs.length, 'run')}`;
  if (dropped === 0) return `No drop beyond noise ${over}.`;
  const nouns = new Set(series.map(({ kind, rule }) => (rule ? 'rule' : kind)));
  return `${dropped} of ${count(subjects.length, nouns.size > 1 ? 'result' : [...nouns][0]!)} dropped ${over}.`;
}

export function trendNotes({ series, skipped }: Trend): string[] {
  const simulated = [...new Set(series.filter((each) => each.simulated).map(({ agent }) => agent))];
  return [
    ...(simulated.length > 0
      ? [
          `Simulated: no model was called for the agent ${simulated.map((key) => `"${key}"`).join(', ')}, whose figures say nothing about any real agent.`,
        ]
      : []),
    ...skipped.map(({ run, reason }) => `Skipped damaged run ${run}: ${reason}`),
  ];
}

/** Names each series by its rule. The check's id follows, and its agent where there are several. */
export function namerOf({ series }: Trend): (series: TrendSeries) => string {
  const several = severalAgents(series);
  return ({ id, rule, agent, simulated }) => {
    const details = [rule && id, several && agent, several && simulated && 'simulated'].filter(Boolean);
    return `${clipLine(rule ?? id, 120)}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
  };
}

/** Labels runs by their day, or else by their time, or else by their number: whichever first tells them apart. */
export function axisLabelsOf(points: readonly TrendPoint[]): string[] {
  const byDay = points.map(({ createdAt }) => createdAt.slice(0, 10));
  const byTime = points.map(({ createdAt }) => createdAt.slice(5, 16).replace('T', ' '));
  return (
    [byDay, byTime].find((labels) => new Set(labels).size === labels.length) ?? points.map((_, at) => `run ${at + 1}`)
  );
}

export function trendStanding({ points, drops }: TrendSeries): Pick<Standing, 'tone' | 'symbol' | 'label'> {
  const [tone, label] =
    drops.length === 0
      ? (['none', points.length > 1 ? 'No drop' : 'One run'] as const)
      : drops.at(-1)!.to === points.at(-1)
        ? (['bad', 'Dropped'] as const)
        : (['warn', 'Dropped earlier'] as const);
  return { tone, symbol: tone === 'none' ? '–' : symbols[tone], label };
}

/** An event is a run in which rules dropped, with all that had changed before it. */
export interface DropEvent {
  to: TrendPoint;
  drops: { series: TrendSeries; drop: Drop }[];
  changes: string;
  patch: string | undefined;
}

export function dropText({ from, to }: Drop): string {
  return `from ${rateText(from.tally)} in ${from.run} to ${rateText(to.tally)}`;
}

export function eventTitle({ to, drops }: DropEvent): string {
  const subjects = new Set(drops.map(({ series }) => series.rule ?? series.id)).size;
  const { kind } = drops[0]!.series;
  return `${count(subjects, kind === 'task' ? kind : 'rule')} dropped in run ${to.run}`;
}

/** The newest event comes first. */
export function dropEventsOf({ series }: Trend): DropEvent[] {
  const all = series.flatMap((each) => each.drops.map((drop) => ({ series: each, drop })));
  return [...groupBy(all, ({ drop }) => drop.to.run).values()]
    .map((drops) => {
      const changes = [
        ...groupBy(
          drops.flatMap(({ drop }) => drop.changes),
          ({ text }) => text,
        ).values(),
      ].map(([first]) => first!);
      return {
        to: drops[0]!.drop.to,
        drops,
        changes: changesText(changes),
        patch: changes.find(({ patch }) => patch)?.patch,
      };
    })
    .sort((a, b) => Date.parse(b.to.createdAt) - Date.parse(a.to.createdAt));
}

function severalAgents(series: TrendSeries[]): boolean {
  return new Set(series.map(({ agent, simulated }) => `${simulated} ${agent}`)).size > 1;
}
