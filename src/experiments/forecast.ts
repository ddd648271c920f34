import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { logLikelihood } from '../stats/binomial.js';
import type { Count } from '../stats/count.js';
import { foreseenChances } from './job-choice.js';
import { type PlayedOut, playOut } from './play-out.js';
import { seriesKey } from './subjects.js';
import { countOf } from './tally.js';
import type { Choice, Experiment, History, Method, Observation, Series, Study } from './types.js';

/** A forecast counts the trials still to come for one study at one depth. */
export interface Forecast {
  agent: string;
  subject: string;
  depth: number;
  low: number;
  expected: number;
  high: number;
}

const FUTURES = 8;

/** These are true rates as they are typically spread over the rules of an instruction file. */
const TYPICAL_RATES = [1, 1, 1, 0.98, 0.98, 0.94, 0.94, 0.94, 0.88, 0.8, 0.73, 0.6, 0.4, 0.25, 0.1, 0];

/**
 * Plays each study to its end in a few futures that fit its results so far, which takes some milliseconds a study.
 * `histories` are in the order of the method's studies.
 */
export function forecastTrials(method: Method, experiment: Experiment, histories: readonly History[] = []): Forecast[] {
  const studies = method.studies(experiment);
  const length = experiment.design.runs === undefined || method.searches ? FUTURES : 1;
  const futures = Array.from({ length }, (_, future) => imagine(method, experiment, studies, histories, future));
  return studies.flatMap((study) => {
    const played = futures.map((future) => future.get(study)!.trials);
    const depths = [...new Set(played.flat().map(({ depth }) => depth))].sort((a, b) => a - b);
    return depths.map((depth) => {
      const counts = played.map((trials) => trials.filter((trial) => trial.depth === depth).length);
      const expected = Math.round(counts.reduce((sum, count) => sum + count) / length);
      const [low, high] = [Math.min(...counts), Math.max(...counts)];
      return { agent: study.agent, subject: study.subject, depth, low, expected, high };
    });
  });
}

const NO_TRIALS: History = () => ({ ordered: [], unordered: [] });

/** The futures run from the highest plausible rates to the lowest. In every other one, there is something to find. */
function imagine(
  method: Method,
  { design, cases }: Experiment,
  studies: Study<unknown>[],
  histories: readonly History[],
  future: number,
): Map<Study<unknown>, PlayedOut> {
  const generator = xoroshiro128plus(future);
  generator.jump();
  const checksByCase = new Map(cases.map(({ id, checks }) => [id, checks.map((check) => check.id)]));
  const played = new Map<Study<unknown>, PlayedOut>();

  const play = (study: Study<unknown>): PlayedOut => {
    if (played.has(study)) return played.get(study)!;
    const own = histories[studies.indexOf(study)] ?? NO_TRIALS;
    const followed = studies.find(({ agent, subject }) => agent === study.agent && subject === study.follows);
    const past: History = (series, subject) =>
      (followed && subject === followed.subject ? play(followed).history : own)(series);
    const ids = checksByCase.get(study.subject) ?? [study.subject];
    const rates = new Map<string, number[]>();
    const ratesOf = (series: Series): number[] =>
      ids.map((id, index) => {
        const place = (((future + index * 3) % FUTURES) + 0.5) / FUTURES;
        const worse = future % 2 === 0 && (method.doesWorse?.(design, series, id) ?? series.arm === 'hidden');
        return plausibleRate(countOf(own(series).ordered, id), worse ? 0.7 + place / 4 : place);
      });
    const jobs = cases.find(({ id }) => id === study.subject)?.jobs;
    const chances = jobs && ids.map((id) => foreseenChances(jobs, id));
    const isExercised = (index: number, choice?: Choice): boolean =>
      !choice || uniformFloat64(generator) < chances![index]![choice.wording]!;
    const observe = (series: Series, _: number, choice?: Choice): Observation => {
      const key = seriesKey(series);
      if (!rates.has(key)) rates.set(key, ratesOf(series));
      const outcomes = rates.get(key)!.map((rate) => (uniformFloat64(generator) < rate ? 'passed' : 'failed'));
      return Object.fromEntries(
        ids.map((id, index) => [id, isExercised(index, choice) ? outcomes[index]! : 'notExercised']),
      );
    };
    played.set(study, playOut(study, observe, { past }));
    return played.get(study)!;
  };
  studies.forEach(play);
  return played;
}

/** Returns the rate at `place` (0 to 1) among the typical ones, each weighted by how well it fits the count. */
function plausibleRate(count: Count, place: number): number {
  const fits = TYPICAL_RATES.map((rate) => logLikelihood(count, rate));
  const best = Math.max(...fits);
  const weights = fits.map((fit) => Math.exp(fit - best));
  let left = place * weights.reduce((sum, weight) => sum + weight);
  return TYPICAL_RATES.find((_, index) => (left -= weights[index]!) <= 0) ?? 0;
}
