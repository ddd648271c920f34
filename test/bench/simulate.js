import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { playOut } from '../../dist/experiments/play-out.js';
import { studiesOf } from '../support/modes.js';

export const SEEDS = Number(process.env.SEEDS ?? 2000);

/** The true rates that the stopping rules were tuned on. */
export const REFERENCE_MIX = [1, 1, 1, 0.98, 0.98, 0.94, 0.94, 0.94, 0.88, 0.8, 0.73, 0.6, 0.4, 0.25, 0.1, 0];

const generator = xoroshiro128plus(1);
generator.jump();
export const random = () => uniformFloat64(generator);
export const pick = (list) => list[Math.floor(random() * list.length)];

/** The first study of a suite of `cases` cases, each with `checks` checks named k0, k1... */
export function studyOf(design, { cases = 1, checks = 1, wordings = 1 } = {}) {
  const suite = Array.from({ length: cases }, (_, index) => ({
    id: `case${index}`,
    prompts: Array.from({ length: wordings }, (_, wording) => `wording ${wording}`),
    checks: Array.from({ length: checks }, (_, check) => ({ id: `k${index * checks + check}`, quantifier: 'must' })),
  }));
  return studiesOf({ design, agents: ['simulated'], cases: suite, tasks: [], undelivered: {} })[0];
}

/** One run of a study. `rateOf(series, check, slot)` is the true rate. */
export function simulate(study, rateOf, checks = 1) {
  const { history, trials } = playOut(study, (series, slot) => {
    const observation = {};
    for (let check = 0; check < checks; check++) {
      observation[`k${check}`] = random() < rateOf(series, check, slot) ? 'passed' : 'failed';
    }
    return observation;
  });
  const verdicts = study.conclude(history);
  return { verdict: verdicts[0], verdicts, trials, calls: trials.length };
}

/** How many of four workers one study alone keeps busy, where all trials take as long. */
export function busyWorkers(study, rateOf) {
  let waves = 0;
  const next = (history) => {
    const slots = study.next(history).flatMap((demand) => {
      const done = history(demand).ordered.length;
      return Array.from({ length: Math.max(0, demand.upTo - done) }, (_, more) => ({
        ...demand,
        upTo: done + more + 1,
      }));
    });
    waves += Math.min(1, slots.length);
    return slots.sort((a, b) => a.upTo - b.upTo).slice(0, 4);
  };
  return simulate({ ...study, next }, rateOf).calls / waves;
}

/** The mean of each number or boolean that `measure` returns, over the seeds. */
export function means(measure, seeds = SEEDS) {
  const sums = {};
  for (let seed = 0; seed < seeds; seed++) {
    for (const [key, value] of Object.entries(measure(seed))) sums[key] = (sums[key] ?? 0) + Number(value);
  }
  return Object.fromEntries(Object.entries(sums).map(([key, sum]) => [key, sum / seeds]));
}

/** The same for each of several settings. */
export const meansAt = (settings, measure, seeds = SEEDS) =>
  settings.map((setting) => means((seed) => measure(setting, seed), seeds));
export const worst = (rows, key) => Math.max(...rows.map((row) => row[key]));
export const average = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0) / rows.length;

/** The chance that it happens to at least one of `count` independent checks. */
export const forAnyOf = (count, chance) => 1 - (1 - chance) ** count;
