import { tasksPlanner } from '../modes/tasks/planner.js';
import { withBundledTasks } from '../modes/tasks/task-set.js';
import type { Project } from '../pipeline/context.js';
import type { Planner } from '../pipeline/planner.js';
import type { TaskSelection } from '../tasks/select.js';
import { simulatedSolvers } from '../tasks/simulated.js';

/** Runs the bundled tasks with simulated agents, unless the user named real ones. */
export function withTasksDemo<Result>(
  demo: Project,
  run: (planner: Planner, project: Project) => Promise<Result>,
  selection?: TaskSelection,
): Promise<Result> {
  return withBundledTasks(demo, (set) =>
    run(tasksPlanner(set, selection), {
      ...set.project,
      simulatedAgents: demo.simulatedAgents && simulatedSolvers(set.tasks),
    }),
  );
}
