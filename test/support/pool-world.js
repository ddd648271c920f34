import { playOut } from '../../dist/experiments/play-out.js';
import { POOL_MAX_RUNS } from '../../dist/experiments/pool-schedule.js';
import { studiesOf } from './modes.js';

/**
 * Plays a mode's own study on a made-up pool, whose checks are named by their place. `rules[n].rateOn(job, series)` is
 * a true rate, and `rules[n].chanceOn(job)` the chance that the job exercises the rule. A job foresees the rules whose
 * chance is above 0, unless `isBlind`.
 */
export function playPool({ design, rules, jobs: size, random, isBlind = false }) {
  const checks = rules.map((_, id) => ({ id: `${id}`, quantifier: 'must' }));
  const jobs = Array.from({ length: size }, (_, job) => ({
    id: `job${job}`,
    prompts: [`job ${job}`],
    checks: [],
    occasions: isBlind ? undefined : checks.filter(({ id }) => rules[id].chanceOn(job) > 0).map(({ id }) => id),
  }));
  const cases = [{ id: 'pool', prompts: jobs.flatMap(({ prompts }) => prompts), checks, jobs }];
  const experiment = { agents: ['simulated'], cases, tasks: [], undelivered: {} };
  const [study] = studiesOf({ ...experiment, design: { poolMaxRuns: POOL_MAX_RUNS, ...design } });
  const { history, trials } = playOut(study, (series, _, { wording: job }) => {
    const outcomeOf = (rule) =>
      random() >= rule.chanceOn(job) ? 'notExercised' : random() < rule.rateOn(job, series) ? 'passed' : 'failed';
    return Object.fromEntries(rules.map((rule, id) => [id, outcomeOf(rule)]));
  });

  /** This is what a verdict is about: the mean true rate over the trials that exercised the rule. */
  const trueRate = (id, series = { arm: 'present', depth: 0 }) => {
    const { ordered, jobs: ran } = history(series);
    const rates = ordered.flatMap((one, slot) =>
      one[id] === 'notExercised' ? [] : rules[id].rateOn(ran[slot], series),
    );
    return rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  };
  return { study, history, calls: trials.length, verdicts: study.conclude(history), trueRate };
}

/** These are ways to spread a mean rate over jobs. Jobs that are equally useful run in the order of their numbers. */
export const DIFFICULTIES = {
  equal: (mean) => () => mean,
  mixed: (mean) => (job) => mean + (job % 2 ? 1 : -1) * Math.min(mean, 1 - mean),
  'easy first': (mean, jobs) => (job) => mean + (job < jobs / 2 ? 1 : -1) * Math.min(mean, 1 - mean),
  'hard first': (mean, jobs) => (job) => mean - (job < jobs / 2 ? 1 : -1) * Math.min(mean, 1 - mean),
};

/** A rule that is always exercised and sits on a boundary, so that it keeps the trials coming for the others. */
export const undecided = (rate) => ({ chanceOn: () => 1, rateOn: () => rate });

const WITHIN_TEN_POINTS = { high: [0.8, 1], medium: [0.6, 1], low: [0.4, 0.8], 'very-low': [0, 0.6] };
export const isOutside = ([low, high], rate) => rate < low || rate > high;
export const isWrongBucket = ({ settled, bucket }, rate) => settled && isOutside(WITHIN_TEN_POINTS[bucket], rate);
