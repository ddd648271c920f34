import type { Task } from './types.js';

/** The prompt is the same for every agent and arm. */
export function promptOf(task: Task): string {
  const list = (title: string, items: string[]): string[] =>
    items.length === 0
      ? []
      : [[`${title}:`, ...items.map((item) => `- ${item.trim().replaceAll('\n', '\n  ')}`)].join('\n')];
  const allowed = (flag: boolean): string => (flag ? 'allowed' : 'not allowed');
  return [
    `Task: ${task.id}`,
    'Change the code in this repository so that it meets the requirements. Nobody can answer questions. ' +
      'Your changes will be tested afterwards, and the existing tests must keep passing.',
    ...list('Requirements', task.requirements),
    ...list('Constraints', task.constraints),
    ...list('Context paths', task.contextPaths),
    [
      `New dependencies: ${allowed(task.allowNewDeps)}`,
      `Network access: ${allowed(task.allowNetwork)}`,
      `Time budget: ${Number((task.timeBudgetSeconds / 60).toPrecision(6))} minutes`,
    ].join('\n'),
  ].join('\n\n');
}
