import { demandsFor } from '../../experiments/subjects.js';
import { tallyUnder } from '../../experiments/tally.js';
import type { Experiment, Study } from '../../experiments/types.js';
import { DEFAULT_TASK_RUNS, type TasksDesign, type TaskVerdict } from './design.js';

/** Every agent gets the same number of trials of every task, so that they can be ranked. */
export function taskStudies({ design, agents, tasks }: Experiment<TasksDesign>): Study<TaskVerdict>[] {
  const runs = design.runs ?? Math.min(DEFAULT_TASK_RUNS, design.maxRuns);
  const series = design.arms.map((arm) => ({ arm, depth: 0 }));
  return agents.flatMap((agent) =>
    tasks.map((task) => ({
      agent,
      subject: task,
      next: () => demandsFor(runs, ...series),
      conclude: (history) =>
        series.map((one) => ({
          agent,
          task,
          arm: one.arm,
          tally: tallyUnder({ ...design, runs }, history(one), task),
        })),
    })),
  );
}
