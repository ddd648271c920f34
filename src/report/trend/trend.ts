import { isRealDrop, onSameJobs } from '../../stats/drop.js';
import { groupBy } from '../../text/group-by.js';
import { changesBetween, keyOf } from './changes.js';
import { loadHistory } from './load.js';
import type { Drop, Measurement, Trend, TrendSeries } from './types.js';

/** Each run is compared with this many earlier ones, so that a slow slide or one small run cannot hide a drop. */
const runsLookedBack = 5;

export function trendOf(folders: string[], measure: (folder: string) => Measurement[]): Trend {
  const { history, skipped } = loadHistory(folders, measure);
  const sizes = new Map(history.map((measurements) => [measurements[0]!.point.run, measurements.length]));
  // The exact test is slow, and a long history meets the same counts again and again.
  const answers = new Map<string, boolean>();
  const series = [...groupBy(history.flat(), ({ subject }) => keyOf(subject)).values()].map((measurements) => ({
    ...measurements[0]!.subject,
    rule: measurements.findLast(({ rule }) => rule)?.rule,
    points: measurements.map(({ point }) => point),
    drops: dropsIn(measurements, sizes, answers),
  }));
  series.sort((a, b) => urgencyOf(b) - urgencyOf(a) || a.points.at(-1)!.tally.rate! - b.points.at(-1)!.tally.rate!);
  return { format: 1, runs: [...sizes.keys()], series, skipped };
}

/** A run's 5% risk of a false mark is shared among its checks: half for the run before it, half for earlier ones. */
function dropsIn(measurements: Measurement[], sizes: Map<string, number>, answers: Map<string, boolean>): Drop[] {
  const drops: Drop[] = [];
  let recent: Measurement[] = [];
  for (const now of measurements) {
    const earlier = recent.find(({ point, conditions }, age) => {
      const shares = recent.length === 1 ? 1 : age === 0 ? 2 : 2 * (recent.length - 1);
      const comparisons = shares * sizes.get(now.point.run)!;
      const fixed = conditions.fixed && now.conditions.fixed;
      const [before, after] = onSameJobs(point.tally, now.point.tally);
      const key = [before.passed, before.failed, after.passed, after.failed, comparisons, fixed].join();
      if (!answers.has(key)) answers.set(key, isRealDrop(before, after, { comparisons, fixed }));
      return answers.get(key);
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
