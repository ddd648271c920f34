import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { logLikelihood } from '../stats/binomial.js';
import type { Count } from '../stats/count.js';
import { playOut } from './play-out.js';
import { studiesOf } from './studies.js';
import { tallyOf } from './tally.js';
import type { Experiment, History, Observation, Series, Study } from './types.js';

/** Trials still to come for one study at one depth. */
export interface Forecast {
  agent: string;
  subject: string;
  depth: number;
  low: number;
  expected: number;
  high: number;
}

const FUTURES = 8;

/** True rates as they are typically spread over the rules of an instruction file. */
const TYPICAL_RATES = [1, 1, 1, 0.98, 0.98, 0.94, 0.94, 0.94, 0.88, 0.8, 0.73, 0.6, 0.4, 0.25, 0.1, 0];

/**
 * Plays each study to its end in a few futures that fit its results so far, which takes some milliseconds a study.
 * `histories` are in the order of `studiesOf`.
 */
export function forecastTrials(experiment: Experiment, histories: readonly History[] = []): Forecast[] {
  const checksByCase = new Map(experiment.cases.map(({ id, checks }) => [id, checks.map((check) => check.id)]));
  return studiesOf(experiment).flatMap((study, index) => {
    const ids = checksByCase.get(study.subject) ?? [study.subject];
    const futures = Array.from({ length: FUTURES }, (_, future) => imagine(study, ids, future, histories[index]));
    const depths = [...new Set(futures.flat().map(({ depth }) => depth))].sort((a, b) => a - b);
    return depths.map((depth) => {
      const counts = futures.map((trials) => trials.filter((trial) => trial.depth === depth).length);
      const expected = Math.round(counts.reduce((sum, count) => sum + count) / FUTURES);
      const [low, high] = [Math.min(...counts), Math.max(...counts)];
      return { agent: study.agent, subject: study.subject, depth, low, expected, high };
    });
  });
}

/** The futures run from the highest plausible rates to the lowest. In every other one the hidden arm does worse. */
function imagine(study: Study<unknown>, ids: string[], future: number, past?: History): Series[] {
  const generator = xoroshiro128plus(future);
  generator.jump();
  const rates = new Map<string, number[]>();
  const ratesOf = (series: Series): number[] => {
    const key = `${series.depth} ${series.arm}`;
    const trials = past?.(series) ?? { ordered: [], unordered: [] };
    const rateOf = (id: string, index: number): number => {
      const place = (((future + index * 3) % FUTURES) + 0.5) / FUTURES;
      const worse = series.arm === 'hidden' && future % 2 === 0;
      return plausibleRate(
        tallyOf(trials, id, () => [0, 1]),
        worse ? 0.8 + place / 5 : place,
      );
    };
    if (!rates.has(key)) rates.set(key, ids.map(rateOf));
    return rates.get(key)!;
  };
  const observe = (series: Series): Observation =>
    Object.fromEntries(
      ratesOf(series).map((rate, index) => [ids[index], uniformFloat64(generator) < rate ? 'passed' : 'failed']),
    );
  return playOut(study, observe, { past }).trials;
}

/** The rate at `place` (0 to 1) among the typical ones, each weighted by how well it fits the count. */
function plausibleRate(count: Count, place: number): number {
  const fits = TYPICAL_RATES.map((rate) => logLikelihood(count, rate));
  const best = Math.max(...fits);
  const weights = fits.map((fit) => Math.exp(fit - best));
  let left = place * weights.reduce((sum, weight) => sum + weight);
  return TYPICAL_RATES.find((_, index) => (left -= weights[index]!) <= 0) ?? 0;
}
