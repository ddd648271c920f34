import type { TaskSelection } from '../tasks/select.js';
import { simulatedSolvers } from '../tasks/simulated.js';
import type { Mode, Project } from '../modes/mode.js';
import { withBundledTasks } from '../modes/tasks/task-set.js';
import { tasksMode } from '../modes/tasks/tasks.js';

/** The bundled tasks, done by simulated agents unless real ones were named. */
export function withTasksDemo(
  demo: Project,
  run: (mode: Mode, project: Project) => Promise<void>,
  selection?: TaskSelection,
): Promise<void> {
  return withBundledTasks(demo, (set) =>
    run(demo.simulatedAgents ? gradingEachPatchOnce(tasksMode(set, selection)) : tasksMode(set, selection), {
      ...set.project,
      simulatedAgents: demo.simulatedAgents && simulatedSolvers(set.tasks),
    }),
  );
}

/** Simulated agents hand in the same few patches again and again. */
function gradingEachPatchOnce(mode: Mode): Mode {
  return {
    ...mode,
    async trials(stage) {
      const source = await mode.trials(stage);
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
