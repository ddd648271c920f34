import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../errors.js';
import { fileFromBytes } from '../instructions/file.js';
import { isInstructionPath } from '../instructions/names.js';
import { listYamlFiles, SUITE_FOLDER } from '../suite/folder.js';
import { readYamlFile } from '../suite/yaml-file.js';
import { sha256 } from '../text/hash.js';
import { suggestNearest } from '../text/nearest.js';
import { layerOf, readTaskFiles } from './files.js';
import { taskSchema } from './schema.js';
import type { Task } from './types.js';

export const TASKS_FOLDER = `${SUITE_FOLDER}/tasks`;

const PARTS = ['fixture', 'hidden', 'solution'];

/** Loads every task in `folder`, which is relative to `root`, sorted by level and id. */
export async function loadTasks(root: string, folder = TASKS_FOLDER): Promise<Task[]> {
  const [stray] = await listYamlFiles(root, folder);
  if (stray)
    throw new UserError('A task needs a folder of its own.', `Move it to ${folder}/ID/task.yaml.`, { file: stray });

  const tasks: Task[] = [];
  for (const name of foldersIn(resolve(root, folder))) {
    const task = await loadTask(root, `${folder}/${name}`);
    const twin = tasks.find(({ id }) => id === task.id);
    if (twin) {
      throw new UserError(`The task id "${task.id}" is already used in ${twin.file}.`, 'Rename one of them.', {
        file: task.file,
      });
    }
    tasks.push(task);
  }
  return tasks.sort((a, b) => a.level.localeCompare(b.level) || (a.id < b.id ? -1 : 1));
}

export async function loadTask(root: string, folder: string): Promise<Task> {
  const [file, second] = (await listYamlFiles(root, folder)).filter((path) => /\/task\.ya?ml$/i.test(path));
  if (!file) throw new UserError('This task has no task.yaml.', 'Add one, or remove the folder.', { file: folder });
  if (second) throw new UserError(`There is also ${file}.`, 'Keep one of the two.', { file: second });
  const spec = await readYamlFile(root, file, taskSchema);

  const home = resolve(root, folder);
  const present = foldersIn(home);
  const unknown = present.find((name) => !PARTS.includes(name));
  if (unknown) {
    const problem = 'A task has only the folders fixture, hidden and solution.';
    throw new UserError(problem, suggestNearest(unknown, PARTS), { file: `${folder}/${unknown}` });
  }
  const parts = PARTS.map((part) => (present.includes(part) ? readTaskFiles(root, `${folder}/${part}`) : []));
  const [fixture = [], hidden = [], solution = []] = parts;
  if (solution.length + spec.removes.solution.length === 0) {
    const nextStep = `Put the fixed files in ${folder}/solution, at their paths from the repo root.`;
    throw new UserError('This task has no reference fix.', nextStep, { file });
  }

  const criteria = spec.success_criteria;
  const digests = parts.map((files) =>
    files.map(({ path, executable, content }) => [path, executable, sha256(content)]),
  );
  return {
    id: spec.task_id,
    level: spec.difficulty,
    file,
    fixture: fixture.length > 0 ? join(home, 'fixture') : undefined,
    instructions: fixture
      .filter(({ path }) => isInstructionPath(path))
      .map(({ path, content }) => fileFromBytes(path, content)),
    base: spec.base,
    contextPaths: spec.context_paths,
    requirements: spec.requirements,
    constraints: spec.constraints,
    allowNewDeps: spec.allow_new_deps,
    allowNetwork: spec.allow_network,
    timeBudgetSeconds: spec.time_budget_min * 60,
    testCommand: criteria.test_cmd,
    report: criteria.report,
    mustPass: criteria.must_pass,
    protect: criteria.protect,
    hidden: layerOf(hidden, spec.removes.hidden),
    solution: layerOf(solution, spec.removes.solution),
    executables: [...hidden, ...solution].filter(({ executable }) => executable).map(({ path }) => path),
    hash: sha256(JSON.stringify([spec, digests])),
  };
}

function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !/^(?:\.|__MACOSX$)/.test(name))
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory())
    .sort();
}
