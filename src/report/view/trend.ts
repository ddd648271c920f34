import { changesText } from '../trend/changes.js';
import type { Drop, Trend, TrendSeries } from '../trend/types.js';
import { count, rateText } from './numbers.js';
import { symbols, type Standing } from './standings.js';

export const trendQuestion = 'Has anything got worse?';

export function trendHeadline({ runs, series }: Trend): string {
  const dropped = series.filter(({ drops }) => drops.length > 0).length;
  const over = `over ${count(runs.length, 'run')}`;
  if (series.every(({ points }) => points.length < 2)) return 'Nothing has been measured twice yet.';
  if (dropped === 0) return `No drop beyond noise ${over}.`;
  const kinds = new Set(series.map(({ kind }) => kind));
  const noun = kinds.size > 1 || severalAgents(series) ? 'result' : series[0]!.kind;
  return `${dropped} of ${count(series.length, noun)} dropped ${over}.`;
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

/** Names each series: by its id, and by its agent where there are several. */
export function namerOf({ series }: Trend): (series: TrendSeries) => string {
  const several = severalAgents(series);
  return ({ id, agent, simulated }) => (several ? `${id} (${agent}${simulated ? ', simulated' : ''})` : id);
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

export function dropText({ from, to, changes }: Drop): string {
  return `From ${rateText(from.tally)} in ${from.run} to ${rateText(to.tally)} in ${to.run}. ${changesText(changes)}`;
}

/** Lists the drops, the newest first. If several drops follow the same edit, only the first shows its diff. */
export function dropsOf({ series }: Trend): { series: TrendSeries; drop: Drop; patch: string | undefined }[] {
  const seen = new Set<string | undefined>();
  return series
    .flatMap((each) => each.drops.map((drop) => ({ series: each, drop })))
    .sort((a, b) => Date.parse(b.drop.to.createdAt) - Date.parse(a.drop.to.createdAt))
    .map((entry) => {
      const patch = entry.drop.changes.find((change) => change.patch)?.patch;
      const repeated = seen.has(patch);
      seen.add(patch);
      return { ...entry, patch: repeated ? undefined : patch };
    });
}

function severalAgents(series: TrendSeries[]): boolean {
  return new Set(series.map(({ agent, simulated }) => `${simulated} ${agent}`)).size > 1;
}
