import { studiesOf } from '../experiments/studies.js';
import { areMet } from '../experiments/subjects.js';
import type { History } from '../experiments/types.js';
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

export function experimentOf({ design, agents, cases, tasks, delivery }: Plan): ExperimentInput {
  const undelivered = Object.entries(delivery).map(
    ([agent, proof]) => [agent, proof.proven ? Object.keys(proof.undelivered) : []] as const,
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
