import { isRealDrop } from '../../stats/drop.js';
import { groupBy } from '../../text/group-by.js';
import { changesBetween } from './changes.js';
import { loadHistory } from './load.js';
import { keyOf, type Measurement } from './measure.js';
import type { Drop, Trend, TrendSeries } from './types.js';

/** So that neither a slow slide nor one small run in between hides a drop. */
const runsLookedBack = 5;

export function trendOf(folders: string[]): Trend {
  const { history, skipped } = loadHistory(folders);
  const sizes = new Map(history.map((measurements) => [measurements[0]!.point.run, measurements.length]));
  const series = [...groupBy(history.flat(), ({ subject }) => keyOf(subject)).values()].map((measurements) => ({
    ...measurements[0]!.subject,
    points: measurements.map(({ point }) => point),
    drops: dropsIn(measurements, sizes),
  }));
  series.sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.points.at(-1)!.tally.rate! - b.points.at(-1)!.tally.rate!);
  return { format: 1, runs: [...sizes.keys()], series, skipped };
}

/** A run's 5% risk of a false mark is shared among its checks: half for the run before it, half for earlier ones. */
function dropsIn(measurements: Measurement[], sizes: Map<string, number>): Drop[] {
  const drops: Drop[] = [];
  let recent: Measurement[] = [];
  for (const now of measurements) {
    const earlier = recent.find(({ point, conditions }, age) => {
      const shares = recent.length === 1 ? 1 : age === 0 ? 2 : 2 * (recent.length - 1);
      const comparisons = shares * sizes.get(now.point.run)!;
      return isRealDrop(point.tally, now.point.tally, { comparisons, fixed: conditions.fixed && now.conditions.fixed });
    });
    if (earlier) drops.push({ from: earlier.point, to: now.point, changes: changesBetween(earlier, now) });
    // One fall is marked once.
    recent = earlier ? [now] : [now, ...recent].slice(0, runsLookedBack);
  }
  return drops;
}

function urgencyOf({ points, drops }: TrendSeries): number {
  return drops.length === 0 ? 0 : drops.at(-1)!.to === points.at(-1) ? 2 : 1;
}
