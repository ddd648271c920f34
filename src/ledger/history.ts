import { studiesOf } from '../experiments/studies.js';
import { areMet } from '../experiments/subjects.js';
import type { History } from '../experiments/types.js';
import { whyUndelivered } from './delivery.js';
import { trialsOf } from './read.js';
import { Results } from './results.js';
import type { Plan, Run } from './types.js';

export type ExperimentInput = Parameters<typeof studiesOf>[0];
export type PlannedStudy = ReturnType<typeof studiesOf>[number];

export function studiesOfRun(run: Pick<Run, 'plan' | 'records'>): { study: PlannedStudy; history: History }[] {
  const results = new Results(trialsOf(run));
  return studiesOf(experimentOf(run.plan)).map((study) => ({ study, history: results.historyOf(study) }));
}

/** Whether the experiment still asks for a trial that the ledger lacks. */
export function wantsTrials(studies: ReturnType<typeof studiesOfRun>): boolean {
  return studies.some(({ study, history }) => !areMet(study.next(history), history));
}

export function experimentOf(plan: Plan): ExperimentInput {
  const { design, agents, cases, tasks } = plan;
  const ids = cases.flatMap(({ checks }) => checks.map(({ id }) => id));
  const undelivered = agents.map(
    ({ key }) => [key, ids.filter((id) => whyUndelivered(plan, key, id) !== undefined)] as const,
  );
  return {
    design,
    agents: agents.map(({ key }) => key),
    cases,
    tasks: tasks.map(({ id }) => id),
    // An edit that keeps a rule from the model is just what a comparison must be able to catch.
    undelivered: design.kind === 'compare' ? {} : Object.fromEntries(undelivered),
  };
}
