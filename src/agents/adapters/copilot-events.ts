import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Action } from '../types.js';
import { actionOf, patchActions } from './actions.js';
import type { Progress } from './types.js';

interface Message {
  content: string;
  model?: string;
  parentToolCallId?: string;
  toolRequests?: { name: string; arguments: Record<string, unknown> | string }[];
}

interface UsageFile {
  type: undefined;
  lastCallInputTokens?: number;
  modelMetrics: Record<string, { usage: { inputTokens: number; outputTokens: number; cacheReadTokens: number } }>;
}

export type CopilotEvent =
  | { type: 'assistant.message'; data: Message }
  | { type: 'model.call_failure'; data: { statusCode?: number; errorMessage?: string } }
  | { type: 'session.error'; data: { errorType: string; message: string; statusCode?: number } }
  | { type: 'result'; exitCode: number }
  | UsageFile;

const TOOLS: Record<string, Action['kind']> = { bash: 'command', view: 'read', create: 'edit', edit: 'edit' };

/** The CLI puts this where the model's answer would be. */
const FILTER_NOTICE = /^The model returned no content because/;

export function followCopilot(progress: Progress, event: CopilotEvent): void {
  switch (event.type) {
    case 'assistant.message':
      return followMessage(progress, event.data);
    case 'model.call_failure':
      progress.retrying = outageFrom(event.data.errorMessage ?? '', event.data.statusCode);
      return;
    case 'session.error':
      progress.ending = event.data.message.startsWith('No response was returned')
        ? { kind: 'completed' }
        : outageFrom(`${event.data.errorType}: ${event.data.message}`, event.data.statusCode);
      return;
    case 'result':
      if (event.exitCode === 0) progress.ending ??= { kind: 'completed' };
      return;
    case undefined:
      for (const { usage } of Object.values(event.modelMetrics)) {
        addUsage(progress.usage, {
          input: usage.inputTokens,
          cached: usage.cacheReadTokens,
          output: usage.outputTokens,
        });
      }
      // It tells only the total and the last request, which are the same where there was one.
      if (event.lastCallInputTokens !== progress.usage.input) delete progress.usage.firstInput;
  }
}

function followMessage(progress: Progress, { content, model, parentToolCallId, toolRequests = [] }: Message): void {
  Object.assign(progress, { produced: true, retrying: undefined, ending: undefined });
  for (const { name, arguments: input } of toolRequests) {
    const patch = typeof input === 'string' ? input : name === 'apply_patch' && Object.values(input).join('\n');
    progress.actions.push(
      ...(patch ? patchActions(patch) : [actionOf(TOOLS[name], name, input as Record<string, unknown>)]),
    );
  }
  if (parentToolCallId) return;
  progress.model = model ?? progress.model;
  progress.answer = toolRequests.length > 0 ? '' : content;
  if (FILTER_NOTICE.test(content)) progress.ending = { kind: 'cut-short', detail: content };
}
