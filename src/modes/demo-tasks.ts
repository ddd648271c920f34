import { simulatedSolvers } from '../tasks/simulated.js';
import type { Mode, Project } from './mode.js';
import { withBundledTasks } from './task-set.js';
import { tasksMode } from './tasks.js';

/** The bundled tasks, done by simulated agents unless real ones were named. */
export function withTasksDemo(demo: Project, run: (mode: Mode, project: Project) => Promise<void>): Promise<void> {
  return withBundledTasks(demo, (set) =>
    run(tasksMode(set), { ...set.project, simulatedAgents: demo.simulatedAgents && simulatedSolvers(set.tasks) }),
  );
}
