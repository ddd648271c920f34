import type { Method } from '../experiments/types.js';
import { trialsOf } from '../ledger/read.js';
import type { Run } from '../ledger/types.js';
import type { Budget } from './budget.js';
import type { Progress } from './events.js';
import { forecastRun } from './forecast.js';

/** A forecast plays the experiment out many times, so it may take only this share of the run's time. */
const FORECAST_SHARE = 0.01;

export class ProgressMeter {
  private readonly began = performance.now();
  private readonly doneBefore: number;
  private done: number;
  private expected = 0;
  private nextForecastAt = 0;

  constructor(
    private readonly method: Method,
    private readonly run: Run,
    private readonly budget: Budget,
  ) {
    this.done = this.doneBefore = trialsOf(run).length;
  }

  /** Counts one more trial as done. */
  count(running: number): Progress {
    this.done++;
    return this.read(running);
  }

  read(running: number): Progress {
    const now = performance.now();
    if (now >= this.nextForecastAt) {
      this.expected = forecastRun(this.method, this.run).reduce((sum, { expected }) => sum + expected, this.done);
      this.nextForecastAt = now + (performance.now() - now) / FORECAST_SHARE;
    }
    const { done, doneBefore, budget } = this;
    const expected = Math.max(this.expected, done + running);
    const secondsEach = (now - this.began) / 1000 / (done - doneBefore);
    const secondsLeft = done > doneBefore ? (expected - done) * secondsEach : null;
    return { calls: budget.calls, cost: budget.cost, running, done, expected, secondsLeft };
  }
}
