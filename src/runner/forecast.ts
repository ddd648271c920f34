import { type Forecast, forecastTrials } from '../experiments/forecast.js';
import type { Method } from '../experiments/types.js';
import { experimentOf, studiesOfRun } from '../ledger/history.js';
import { summariesOf } from '../ledger/read.js';
import type { Run } from '../ledger/types.js';
import { groupBy } from '../text/group-by.js';

export function forecastRun(method: Method, run: Pick<Run, 'plan' | 'records'>): Forecast[] {
  return forecastTrials(
    method,
    experimentOf(method, run.plan),
    studiesOfRun(method, run).map(({ history }) => history),
  );
}

/** Counts the summaries that these trials still need, if an agent's trials at one depth share at most `most`. */
export function forecastSummaries(trials: Forecast[], most: number, run: Pick<Run, 'records'>): Forecast[] {
  const made = summariesOf(run).filter(({ ending }) => ending.kind === 'completed');
  const deep = most === 0 ? [] : trials.filter(({ depth }) => depth > 0);
  return [...groupBy(deep, ({ agent, depth }) => `${depth} ${agent}`).values()].map((group) => {
    const first = group[0]!;
    const left = most - made.filter(({ agent, depth }) => agent === first.agent && depth === first.depth).length;
    const ofLongest = (end: 'low' | 'expected'): number => Math.min(left, Math.max(...group.map((one) => one[end])));
    const high = Math.min(
      left,
      group.reduce((sum, one) => sum + one.high, 0),
    );
    return { ...first, low: ofLongest('low'), expected: ofLongest('expected'), high };
  });
}
