import { tallyOf } from '../experiments/tally.js';
import type { Tally } from '../experiments/types.js';
import { trialsOf } from '../ledger/read.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { groupBy } from '../text/group-by.js';

/** Finds an agent's trials of one case or task, in ledger order. */
export function indexTrials(run: Run): (agent: string, subject: string) => TrialRecord[] {
  const groups = groupBy(trialsOf(run), ({ agent, subject }) => `${agent}\0${subject}`);
  return (agent, subject) => groups.get(`${agent}\0${subject}`) ?? [];
}

/** Each distinct value and how often it occurs, the commonest first. */
export function byFrequency(values: Iterable<string>): { value: string; times: number }[] {
  return [...groupBy(values, (value) => value)]
    .map(([value, all]) => ({ value, times: all.length }))
    .sort((a, b) => b.times - a.times);
}

/** Null where no value is known: an unreported figure is not a zero. */
export function knownSum(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  const sum = known.reduce((total, value) => total + value, 0);
  return known.length === 0 ? null : Number(sum.toFixed(9));
}

export function knownMean(values: readonly (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number');
  return known.length === 0 ? null : knownSum(known)! / known.length;
}

/** For one check. Without one, each trial counts for its own task. */
export function tallyTrials(trials: TrialRecord[], check?: string, intervalOf?: Parameters<typeof tallyOf>[2]): Tally {
  const ordered = trials.map(({ results, subject }) => ({ it: results[check ?? subject]?.outcome ?? 'notExercised' }));
  return tallyOf({ ordered, unordered: [] }, 'it', intervalOf);
}
