import type { Run } from '../../ledger/types.js';
import { count, dollars, duration, grouped } from '../../report/view/numbers.js';
import type { Progress } from '../../runner/events.js';
import { costCaveat } from './plan.js';

/** Returns a line such as `12 of ~80 trials, 14 calls, $1.20, ~5m 10s left`. */
export function progressText({ done, expected, calls, cost, secondsLeft }: Progress, { plan }: Run): string {
  const unfinished = expected > done;
  const total = unfinished ? ` of ${plan.design.runs === undefined ? '~' : ''}${grouped(expected)}` : '';
  return [
    `${grouped(done)}${total} ${!unfinished && done === 1 ? 'trial' : 'trials'}`,
    count(calls, 'call'),
    cost !== null && dollars(cost) + costCaveat(plan.agents),
    unfinished && secondsLeft !== null && `~${duration(Math.ceil(secondsLeft))} left`,
  ]
    .filter(Boolean)
    .join(', ');
}
