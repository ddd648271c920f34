import type { Outcome } from '../evidence/results.js';
import type { Count } from '../stats/count.js';
import { anytimeInterval, fixedInterval, type Interval } from '../stats/interval.js';
import type { Observation, Sampling, Tally, Trials } from './types.js';

type IntervalOf = (count: Count) => Interval;

/** Counts every trial of one check or task. The default interval holds however the trials were stopped. */
export function tallyOf(trials: Trials, id: string, intervalOf: IntervalOf = anytimeInterval): Tally {
  const counts = { passed: 0, failed: 0, notExercised: 0, outage: 0 };
  for (const list of [trials.ordered, trials.unordered]) {
    for (const observation of list) counts[observation[id] ?? 'notExercised']++;
  }
  const { passed, failed, notExercised, outage: outages } = counts;
  const judged = passed + failed;
  const assigned = judged + notExercised + outages;
  return {
    assigned,
    passed,
    failed,
    notExercised,
    outages,
    rate: judged ? passed / judged : null,
    operationalRate: assigned ? passed / assigned : null,
    interval: judged ? intervalOf(counts) : null,
    ...(trials.jobs && { onJobs: true }),
  };
}

/** Tallies the trials, with a narrower interval once a fixed number of them is complete. */
export function tallyUnder({ runs }: Sampling, trials: Trials, id: string, ifFixed: IntervalOf = fixedInterval): Tally {
  return tallyOf(trials, id, trials.ordered.length === runs ? ifFixed : anytimeInterval);
}

/** No verdict rests on a check of which fewer than half the trials were judged. A job with no occasion is left out. */
export function isMeasured({ assigned, passed, failed, notExercised, onJobs }: Tally): boolean {
  return passed + failed > 0 && 2 * (passed + failed) >= assigned - (onJobs ? notExercised : 0);
}

export function hadNoOccasion({ passed, failed, notExercised, outages, onJobs }: Tally): boolean {
  return onJobs === true && passed + failed === 0 && notExercised > outages;
}

export function countOf(observations: readonly Observation[], id: string): Count {
  const times = (outcome: Outcome): number => observations.filter((observation) => observation[id] === outcome).length;
  return { passed: times('passed'), failed: times('failed') };
}
