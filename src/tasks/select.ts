import { UserError } from '../errors.js';
import { refuseUnknown } from '../text/nearest.js';
import { LEVELS } from './schema.js';
import type { Task } from './types.js';

export interface TaskSelection {
  ids?: string[];
  levels?: string[];
}

export function selectTasks(all: Task[], { ids, levels: typed }: TaskSelection): Task[] {
  const levels = typed?.map((level) => level.toUpperCase());
  const level = levels?.find((level) => !LEVELS.some((known) => known === level));
  if (level !== undefined) throw new UserError(`There is no level "${level}".`, 'Choose L1, L2 or L3.');
  refuseUnknown('task', ids, all);

  const tasks = all.filter(({ id, level }) => (ids?.includes(id) ?? true) && (levels?.includes(level) ?? true));
  if (tasks.length > 0) return tasks;
  throw new UserError(
    `No ${ids ? 'chosen ' : ''}task is of level ${levels?.join(' or ')}.`,
    'Choose another, or leave out --level.',
  );
}
