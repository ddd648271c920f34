import { type Forecast, forecastTrials } from '../experiments/forecast.js';
import { experimentOf, studiesOfRun } from '../ledger/history.js';
import type { Run } from '../ledger/types.js';

/** The trials that a run still has before it. */
export function forecastRun(run: Pick<Run, 'plan' | 'records'>): Forecast[] {
  return forecastTrials(
    experimentOf(run.plan),
    studiesOfRun(run).map(({ history }) => history),
  );
}
