import { areMet } from '../experiments/subjects.js';
import type { Design, Experiment, History, Method, Study, Verdict } from '../experiments/types.js';
import { whyUndelivered } from './delivery.js';
import { trialsOf } from './read.js';
import { Results } from './results.js';
import type { Plan, Run } from './types.js';

export interface StudyInProgress<V = Verdict> {
  study: Study<V>;
  history: History;
}

export function studiesOfRun<D extends Design, V extends Verdict>(
  method: Method<D, V>,
  run: Pick<Run<D>, 'plan' | 'records'>,
): StudyInProgress<V>[] {
  const results = new Results(trialsOf(run));
  return method.studies(experimentOf(method, run.plan)).map((study) => ({ study, history: results.historyOf(study) }));
}

/** Tells whether the experiment still asks for a trial that the ledger lacks. */
export function wantsTrials(studies: StudyInProgress[]): boolean {
  return studies.some(({ study, history }) => !areMet(study.next(history), history));
}

export function experimentOf<D extends Design>(method: Method<D>, plan: Plan<D>): Experiment<D> {
  const { design, agents, cases, tasks } = plan;
  const ids = cases.flatMap(({ checks }) => checks.map(({ id }) => id));
  const undelivered = agents.map(
    ({ key }) =>
      [key, ids.filter((id) => whyUndelivered(plan, { agent: key, check: id }, method) !== undefined)] as const,
  );
  return {
    design,
    agents: agents.map(({ key }) => key),
    cases,
    tasks: tasks.map(({ id }) => id),
    undelivered: Object.fromEntries(undelivered),
  };
}
