import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Action } from '../types.js';
import { actionOf, patchActions, unescaped } from './actions.js';
import type { Progress } from './types.js';

interface Step {
  reason: string;
  cost?: number;
  tokens: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

export type OpenCodeEvent =
  | { type: 'step_start' }
  | { type: 'text'; part: { text: string; synthetic?: boolean } }
  | { type: 'tool_use'; part: { tool: string; state: { input?: Record<string, unknown> } } }
  | { type: 'step_finish'; part: Step }
  | { type: 'error'; error: { name: string; data?: { message?: string; statusCode?: number } } };

const TOOLS: Record<string, Action['kind']> = { bash: 'command', read: 'read', write: 'edit', edit: 'edit' };

export function followOpenCode(progress: Progress, event: OpenCodeEvent): void {
  switch (event.type) {
    case 'step_start':
      Object.assign(progress, { answer: '', ending: undefined, retrying: undefined });
      return;
    case 'text':
      progress.produced = true;
      if (!event.part.synthetic) progress.answer += event.part.text;
      return;
    case 'tool_use': {
      const { tool, state } = event.part;
      const patch = state.input?.patchText;
      progress.produced = true;
      progress.actions.push(
        ...(typeof patch === 'string' ? patchActions(patch) : [actionOf(TOOLS[tool], tool, state.input)]),
      );
      return;
    }
    case 'step_finish':
      return finishStep(progress, event.part);
    case 'error': {
      const { name, data } = event.error;
      const detail = `${name}: ${data?.message ?? ''}`;
      const isCutShort = /ContentFilter|OutputLength/.test(name);
      progress.ending = isCutShort ? { kind: 'cut-short', detail } : outageFrom(detail, data?.statusCode);
    }
  }
}

/** The stream has no last event: the reason for which a step ended tells whether another follows. */
function finishStep(progress: Progress, { reason, cost, tokens }: Step): void {
  addUsage(progress.usage, {
    input: tokens.input + tokens.cache.read + tokens.cache.write,
    cached: tokens.cache.read,
    output: tokens.output + tokens.reasoning,
    // A model without a price costs 0.
    cost: cost || undefined,
  });
  if (reason === 'stop') progress.ending = { kind: 'completed' };
  if (reason === 'length' || reason === 'content-filter') {
    progress.ending = { kind: 'cut-short', detail: `The model stopped early: ${reason}` };
  }
}

/** Only the log tells of retries, of a tool that is still running, and of what a subagent does. */
export function followOpenCodeLog(progress: Progress, line: string): void {
  const message = fieldOf(line, 'message');
  if (message === 'stream') progress.notes.mode = fieldOf(line, 'mode');
  if (message === 'stream error') progress.retrying = outageFrom(fieldOf(line, 'error\\.error') ?? '');
  if (message !== 'evaluated') return;
  Object.assign(progress, { produced: true, retrying: undefined });
  if (progress.notes.mode !== 'subagent') return;
  const [tool = '', target] = [fieldOf(line, 'permission'), fieldOf(line, 'pattern')];
  progress.actions.push(actionOf(TOOLS[tool], tool, { command: target, path: target }));
}

function fieldOf(line: string, name: string): string | undefined {
  const [, quoted, bare] = new RegExp(` ${name}=(?:"((?:[^"\\\\]|\\\\.)*)"|(\\S*))`).exec(line) ?? [];
  return quoted === undefined ? bare : unescaped(quoted);
}
