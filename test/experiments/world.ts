import { createHash } from 'node:crypto';
import { studiesOf } from '../support/modes.js';

/** A case with `must` checks of these ids. A check may also be given whole. */
export const caseOf = (id, checks, prompts = ['Do it']) => ({
  id,
  prompts,
  checks: checks.map((check) => ({ quantifier: 'must', ...(typeof check === 'string' ? { id: check } : check) })),
});

export const experimentOf = (design, cases = [caseOf('case', ['rule'])], rest = {}) => ({
  design,
  agents: ['agent'],
  cases,
  tasks: [],
  undelivered: {},
  ...rest,
});

/** A number from 0 to 1 that depends on its arguments alone. */
export const chance = (...keys) => createHash('md5').update(keys.join()).digest().readUInt32BE() / 2 ** 32;

export const historyOf = (bySeries) => (series) => ({ ordered: [], unordered: [], ...bySeries[series.arm] });

/** Observations of the check `rule`: P passed, F failed, N not exercised, O outage. */
export const observations = (letters) =>
  [...letters].map((letter) => ({ rule: { P: 'passed', F: 'failed', N: 'notExercised', O: 'outage' }[letter] }));

/**
 * Runs an experiment as the runner does: lowest slot first, several at once, ending in any order.
 * `behave(trial)` gives an outcome, or the chance of a pass. Throws if a study takes back a demand.
 */
export function run(experiment, behave, { concurrency = 4, seed = 0 } = {}) {
  const studies = studiesOf(experiment);
  const cells = new Map();
  const cellOf = (agent, subject, { arm, depth, stage }) => {
    const key = [agent, subject, arm, depth, stage].join();
    if (!cells.has(key)) cells.set(key, { key, started: 0, demanded: 0, ordered: [], ahead: new Map() });
    return cells.get(key);
  };
  const historyFor =
    (study) =>
    (series, subject = study.subject) => {
      const { ordered, ahead } = cellOf(study.agent, subject, series);
      return { ordered, unordered: [...ahead.values()] };
    };
  const [trials, running] = [[], []];
  for (;;) {
    const wanted = studies.flatMap((study) =>
      study
        .next(historyFor(study))
        .map((demand) => ({ study, demand, cell: cellOf(study.agent, study.subject, demand) })),
    );
    for (const cell of cells.values()) {
      const upTo = wanted.find((one) => one.cell === cell)?.demand.upTo ?? 0;
      if (Math.max(upTo, cell.ordered.length) < cell.demanded) throw new Error(`A demand was taken back: ${cell.key}`);
      cell.demanded = Math.max(cell.demanded, upTo);
    }
    while (running.length < concurrency) {
      const [next] = wanted
        .filter(({ cell, demand }) => cell.started < demand.upTo)
        .sort((a, b) => a.cell.started - b.cell.started);
      if (!next) break;
      const trial = { ...next.demand, agent: next.study.agent, subject: next.study.subject, slot: next.cell.started++ };
      trials.push(trial);
      running.push({ trial, cell: next.cell });
    }
    if (running.length === 0) break;
    const [{ trial, cell }] = running.splice(Math.floor(chance(trials.length, running.length) * running.length), 1);
    const ids = experiment.cases.find(({ id }) => id === trial.subject)?.checks.map(({ id }) => id) ?? [trial.subject];
    const outcomeOf = (check) => {
      const result = behave({ ...trial, check });
      if (typeof result === 'string') return result;
      return chance(seed, cell.key, trial.slot, check) < result ? 'passed' : 'failed';
    };
    cell.ahead.set(trial.slot, Object.fromEntries(ids.map((id) => [id, outcomeOf(id)])));
    while (cell.ahead.has(cell.ordered.length)) {
      cell.ordered.push(cell.ahead.get(cell.ordered.length));
      cell.ahead.delete(cell.ordered.length - 1);
    }
  }
  const histories = studies.map(historyFor);
  const verdicts = studies.flatMap((study, index) => study.conclude(histories[index]));
  const count = (filter) =>
    trials.filter((trial) => Object.entries(filter).every(([key, value]) => trial[key] === value)).length;
  return { verdicts, verdict: verdicts[0], trials, histories, count };
}
