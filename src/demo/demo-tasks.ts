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
    run(demo.simulatedAgents ? gradingEachPatchOnce(tasksPlanner(set, selection)) : tasksPlanner(set, selection), {
      ...set.project,
      simulatedAgents: demo.simulatedAgents && simulatedSolvers(set.tasks),
    }),
  );
}

/** Simulated agents hand in the same few patches again and again. */
function gradingEachPatchOnce(planner: Planner): Planner {
  return {
    ...planner,
    async trials(run, context) {
      const source = await planner.trials(run, context);
      const grades = new Map<string, ReturnType<NonNullable<typeof source.grade>>>();
      return {
        ...source,
        grade(request, result, signal) {
          const key = JSON.stringify([request.subject, result.evidence.ending, result.evidence.patch]);
          if (!grades.has(key)) grades.set(key, source.grade!(request, result, signal));
          return grades.get(key)!;
        },
      };
    },
  };
}
