import { UserError } from '../errors.js';
import { suggestNearest } from '../text/nearest.js';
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
  const known = all.map(({ id }) => id);
  const unknown = ids?.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UserError(`There is no task "${unknown}".`, suggestNearest(unknown, known));

  const tasks = all.filter(({ id, level }) => (ids?.includes(id) ?? true) && (levels?.includes(level) ?? true));
  if (tasks.length > 0) return tasks;
  throw new UserError(
    `No ${ids ? 'chosen ' : ''}task is of level ${levels?.join(' or ')}.`,
    'Choose another, or leave out --level.',
  );
}
