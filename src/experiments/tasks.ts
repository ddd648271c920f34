import { DEFAULT_TASK_RUNS, type DesignOf } from './design.js';
import { demandsFor } from './subjects.js';
import { tallyUnder } from './tally.js';
import type { Experiment, Study, TaskVerdict } from './types.js';

/** Every agent gets the same number of trials of every task, so that they can be ranked. */
export function taskStudies({ design, agents, tasks }: Experiment<DesignOf<'tasks'>>): Study<TaskVerdict>[] {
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
