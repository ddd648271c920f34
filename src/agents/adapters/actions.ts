import type { Action } from '../types.js';

const PATH_FIELDS = ['file_path', 'filePath', 'path', 'notebook_path', 'absolute_path'];

/** One tool call. A call that lacks its command or path still shows that the agent did some work. */
export function actionOf(kind: Action['kind'] | undefined, name: string, input: Record<string, unknown> = {}): Action {
  const path = PATH_FIELDS.map((field) => input[field]).find((value) => typeof value === 'string');
  if (kind === 'command' && typeof input.command === 'string') return { kind, command: input.command };
  if ((kind === 'read' || kind === 'edit') && path !== undefined) return { kind, path };
  return { kind: 'tool', name };
}

/** The edits of an `apply_patch` call. */
export function patchActions(patch: string): Action[] {
  const paths = [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)];
  return paths.map(([, path = '']) => ({ kind: 'edit', path: path.trim() }));
}

/** A subagent's actions are learnt afterwards, and belong where the work was handed to it. */
export function addDelegated(actions: Action[], delegatingTool: string, delegated: Action[]): void {
  const at = actions.findLastIndex((action) => action.kind === 'tool' && action.name === delegatingTool);
  actions.splice(at === -1 ? actions.length : at, 0, ...delegated);
}

/** The text between the quotes of a string in a log. */
export function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, next: string) => ({ n: '\n', t: '\t', r: '\r' })[next] ?? next);
}
