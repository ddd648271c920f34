import { findInstructions } from '../../instructions/find.js';
import type { Project, RunOptions } from '../../pipeline/context.js';
import { openProject } from '../../pipeline/project.js';
import { type ConfiguredRepo, requireBases, withTaskContext } from '../../tasks/repo.js';
import { type MadeTask, type MakeSettings, taskFromCommit, tasksFromHistory } from '../../tasks/history/make.js';
import { selectTasks, type TaskSelection } from '../../tasks/select.js';
import { type TaskVerification, verifyTask } from '../../tasks/verify.js';
import { detectSandbox } from '../../workspace/sandbox.js';
import type { TaskSet } from './task-set.js';
import { mapTasks } from './trials.js';

export async function verifyTasks(
  { project, tasks, subjects }: TaskSet,
  selection: TaskSelection,
  options: RunOptions,
  signal: AbortSignal,
): Promise<TaskVerification[]> {
  const chosen = selectTasks(tasks, selection);
  await requireBases(project.root, chosen);
  const repo = { ...(await configuredRepoOf(project, options, signal)), subjects };
  return mapTasks(
    chosen,
    (task) => withTaskContext(repo, task, (context) => verifyTask(context, options.runs)),
    options.concurrency,
  );
}

async function configuredRepoOf(
  { root, suiteHome, config }: Project,
  options: Pick<RunOptions, 'sandbox'>,
  signal: AbortSignal,
): Promise<ConfiguredRepo> {
  const [{ files }, sandbox] = await Promise.all([
    findInstructions(root),
    options.sandbox ? detectSandbox() : ('none' as const),
  ]);
  return { root, suiteHome, config, instructions: files, sandbox, signal };
}

/** Makes a task from one commit or, if `source` is a number, from that many of the last suitable commits. */
export async function makeTasks(
  cwd: string,
  source: string | number,
  settings: MakeSettings & { sandbox: boolean; signal: AbortSignal; tell(line: string): void },
): Promise<MadeTask[]> {
  const repo = await configuredRepoOf(await openProject(cwd), settings, settings.signal);
  if (typeof source === 'string') return [await taskFromCommit(repo, source, settings)];
  return tasksFromHistory(repo, source, settings, settings.tell);
}
