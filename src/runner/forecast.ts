import { type Forecast, forecastTrials } from '../experiments/forecast.js';
import type { Method } from '../experiments/types.js';
import { experimentOf, studiesOfRun } from '../ledger/history.js';
import type { Run } from '../ledger/types.js';

export function forecastRun(method: Method, run: Pick<Run, 'plan' | 'records'>): Forecast[] {
  return forecastTrials(
    method,
    experimentOf(method, run.plan),
    studiesOfRun(method, run).map(({ history }) => history),
  );
}
