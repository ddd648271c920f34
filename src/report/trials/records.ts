import { tallyOf } from '../../experiments/tally.js';
import type { Tally } from '../../experiments/types.js';
import { trialsOf } from '../../ledger/read.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { groupBy } from '../../text/group-by.js';

/** Finds an agent's trials of one case or task, in ledger order. */
export function indexTrials(run: Run): (agent: string, subject: string) => TrialRecord[] {
  const groups = groupBy(trialsOf(run), ({ agent, subject }) => `${agent}\0${subject}`);
  return (agent, subject) => groups.get(`${agent}\0${subject}`) ?? [];
}

/** Returns each distinct value and how often it occurs, the commonest first. */
export function byFrequency(values: Iterable<string>): { value: string; times: number }[] {
  return [...groupBy(values, (value) => value)]
    .map(([value, all]) => ({ value, times: all.length }))
    .sort((a, b) => b.times - a.times);
}

/** Tallies the trials for one check. Without a check, each trial counts for its own task. */
export function tallyTrials(trials: TrialRecord[], check?: string, intervalOf?: Parameters<typeof tallyOf>[2]): Tally {
  const ordered = trials.map(({ results, subject }) => ({ it: results[check ?? subject]?.outcome ?? 'notExercised' }));
  const jobs = trials.some(({ job }) => job !== undefined) ? trials.map(({ wording }) => wording) : undefined;
  return tallyOf({ ordered, unordered: [], jobs }, 'it', intervalOf);
}

/** Returns the models that answered an agent's trials, the most frequent first. */
export function modelsOf(trials: readonly TrialRecord[], key: string): { value: string; times: number }[] {
  const answered = trials.filter(({ agent, ending }) => agent === key && ending.kind === 'completed');
  return byFrequency(answered.flatMap(({ model }) => model ?? []));
}
