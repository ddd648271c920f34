import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findRepoRoot } from '../../instructions/repo.js';
import type { Project } from '../../pipeline/context.js';
import { openProjectOrFolder } from '../../pipeline/project.js';
import { lastUnfinished } from '../../pipeline/resume.js';
import { SUITE_FOLDER } from '../../suite/folder.js';
import { loadBundledTasks, SERVICE_FOLDER, SERVICE_HISTORY, copyService } from '../../tasks/bundled.js';
import { loadTasks, TASKS_FOLDER } from '../../tasks/load.js';
import type { Task } from '../../tasks/types.js';
import { withScratch } from '../../workspace/scratch.js';
import { tasksMode } from './mode.js';

export interface TaskSet {
  project: Project;
  tasks: Task[];
  /** These commit subjects stand in for the history of the bundled service. */
  subjects?: readonly string[];
  /** No trial may see these paths. */
  hide: string[];
  notes: string[];
}

/** Loads the repo's own tasks, or the bundled ones if it has none. */
export async function withTaskSet<Result>(
  cwd: string,
  flags: { bundled?: boolean; resume?: boolean },
  work: (set: TaskSet) => Promise<Result>,
): Promise<Result> {
  const project = await openProjectOrFolder(cwd);
  const folder = join(project.suiteHome, TASKS_FOLDER);
  const resumed = flags.resume ? lastUnfinished(project.reportsFolder, tasksMode) : undefined;
  const bundled = resumed ? resumed.plan.tasks.some((task) => task.bundled) : flags.bundled;
  const tasks = bundled ? [] : await loadTasks(project.root, folder);
  if (tasks.length > 0) {
    await findRepoRoot(cwd);
    // A task's folder may be a link to a place that trials can see.
    const hide = tasks.map(({ file }) => realpathSync(join(project.root, file, '..')));
    return work({ project, tasks, hide, notes: [] });
  }
  const notes = bundled ? [] : [`There are no tasks in ${folder}, so these are the bundled ones, on a sample service.`];
  return withBundledTasks(project, (set) => work({ ...set, notes }));
}

/** Agents, scores and reports stay those of `home`. What its config says of its own code does not apply. */
export function withBundledTasks<Result>(home: Project, work: (set: TaskSet) => Promise<Result>): Promise<Result> {
  return withScratch(SERVICE_FOLDER, async (scratch) => {
    const root = join(scratch, 'pantry-service');
    const [tasks] = await Promise.all([loadBundledTasks(), copyService(root)]);
    const agentsRoot = home.agentsRoot ?? home.root;
    const config = { ...home.config, share: ['node_modules'], prepare: undefined };
    const project = { ...home, root, agentsRoot, config };
    return work({
      project,
      tasks,
      subjects: SERVICE_HISTORY,
      hide: [SERVICE_FOLDER, join(agentsRoot, SUITE_FOLDER, 'reports'), home.reportsFolder],
      notes: [],
    });
  });
}
