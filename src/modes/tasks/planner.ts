import { UserError } from '../../errors.js';
import { findInstructions } from '../../instructions/find.js';
import type { Project } from '../../pipeline/context.js';
import type { Planner } from '../../pipeline/planner.js';
import { requireBases, snapshotSourceOf } from '../../tasks/repo.js';
import { promptOf } from '../../tasks/prompt.js';
import { selectTasks, type TaskSelection } from '../../tasks/select.js';
import type { PlannedTask, Task } from '../../tasks/types.js';
import { sha256 } from '../../text/hash.js';
import { DEFAULT_TASK_RUNS, type TasksDesign } from './design.js';
import { tasksMode } from './mode.js';
import { freeChecks } from './standing.js';
import type { TaskSet } from './task-set.js';
import { taskTrials } from './trials.js';

const ARMS = ['present', 'hidden'];
const UNCONFINED = 'With no sandbox, an agent can read the hidden tests, and allow_network is not enforced.';

export interface TaskOptions extends TaskSelection {
  arms?: string[];
}

export function tasksPlanner(
  { tasks: all, subjects, hide, notes }: TaskSet,
  selection: TaskOptions = {},
): Planner<TasksDesign> {
  return {
    mode: tasksMode,
    hide,
    async outline(project, { runs, maxRuns = runs ?? DEFAULT_TASK_RUNS, checks, sandbox }) {
      if (checks) throw new UserError('A task has no checks to choose from.', 'Choose tasks with --task or --level.');
      const tasks = selectTasks(all, selection);
      await requireBases(project.root, tasks);
      const { files: instructions, warnings } = await findInstructions(project.root);
      const arms = armsOf(
        selection.arms,
        instructions.length > 0 || tasks.some((task) => task.instructions.length > 0),
      );
      if (!sandbox && !project.simulatedAgents) warnings.push(UNCONFINED);
      const repo = { root: project.root, instructions, subjects };
      const standing = await freeChecks(project, tasks);
      return {
        standing: standing.length > 0 ? standing : undefined,
        design: { kind: 'tasks', arms, runs: runs ?? Math.min(DEFAULT_TASK_RUNS, maxRuns), maxRuns },
        tasks: tasks.map((task) => ({ ...plannedTask(task, project), ...(subjects && { bundled: true }) })),
        instructions,
        hasHiddenArm: arms.includes('hidden'),
        warnings: [...notes, ...warnings],
        sources: Object.fromEntries(tasks.map((task) => [task.id, snapshotSourceOf(repo, task)])),
      };
    },
    givenAndPlanned({ design, tasks }) {
      const chosen = (selection.ids ?? selection.levels) && selectTasks(all, selection).map(({ id }) => id);
      return {
        [selection.ids ? '--task' : '--level']: [chosen, tasks.map(({ id }) => id)],
        '--arms': [selection.arms, design.arms],
      };
    },
    trials(run, context) {
      const tasks = run.plan.tasks.map(({ id, hash }) => {
        const task = all.find((task) => task.id === id && plannedTask(task, context.project).hash === hash);
        if (task) return task;
        throw new UserError(
          `The task "${id}" is gone, or it or the score table has changed since the run began.`,
          'Restore it, or start a new run.',
        );
      });
      return taskTrials(run, tasks, context);
    },
  };
}

function armsOf(typed: string[] = ['present'], hasInstructions: boolean): string[] {
  const unknown = typed.find((arm) => !ARMS.includes(arm));
  if (unknown !== undefined) throw new UserError(`There is no arm "${unknown}".`, 'Choose present, hidden or both.');
  const arms = ARMS.filter((arm) => typed.includes(arm));
  if (arms.length === 1 || hasInstructions) return arms;
  throw new UserError(
    'There is no instruction file, so trials with and without it would be the same.',
    'Write an AGENTS.md, or leave out --arms.',
  );
}

/** The hash takes in the score table, so that a resumed run scores as it began. */
function plannedTask(task: Task, { config }: Project): PlannedTask {
  const { id, level, timeBudgetSeconds, allowNetwork } = task;
  const hash = config.scores ? sha256(task.hash + JSON.stringify(config.scores)) : task.hash;
  return { id, level, prompt: promptOf(task), timeBudgetSeconds, allowNetwork, hash };
}
