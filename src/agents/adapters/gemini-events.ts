import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Action, Ending } from '../types.js';
import { actionOf, addDelegated } from './actions.js';
import type { Progress } from './types.js';

interface Tokens {
  input_tokens: number;
  total_tokens: number;
  cached: number;
}

interface Result {
  type: 'result';
  status: string;
  error?: { type: string; message: string };
  stats: Tokens & { models: Record<string, Tokens> };
}

export type GeminiEvent =
  | { type: 'message'; role: string; content: string }
  | { type: 'tool_use'; tool_name: string; parameters: Record<string, unknown> }
  | { type: 'error'; message: string }
  | Result
  // From the stored conversations, each of which starts with its kind.
  | { type: undefined; kind?: string }
  | {
      type: 'gemini';
      tokens?: { input: number };
      toolCalls?: { id: string; name: string; args: Record<string, unknown> }[];
    };

const TOOLS: Record<string, Action['kind']> = {
  run_shell_command: 'command',
  read_file: 'read',
  write_file: 'edit',
  replace: 'edit',
};

export function followGemini(progress: Progress, event: GeminiEvent): void {
  switch (event.type) {
    case 'message':
      if (event.role !== 'assistant') return;
      Object.assign(progress, { produced: true, retrying: undefined, answer: progress.answer + event.content });
      return;
    case 'tool_use':
      Object.assign(progress, { produced: true, retrying: undefined, answer: '' });
      progress.actions.push(actionOf(TOOLS[event.tool_name], event.tool_name, event.parameters));
      return;
    case 'error':
      progress.notes.error = event.message;
      return;
    case 'result': {
      const { input_tokens: input, total_tokens: total, cached, models } = event.stats;
      // Thinking is counted only in the total.
      addUsage(progress.usage, { input, cached, output: total - input });
      delete progress.usage.firstInput;
      const [busiest] = Object.entries(models).sort(([, a], [, b]) => b.total_tokens - a.total_tokens);
      progress.model = busiest?.[0] ?? null;
      progress.ending = endingOf(event, progress);
      return;
    }
    case undefined:
      progress.notes.kind = event.kind ?? progress.notes.kind;
      return;
    case 'gemini':
      if (progress.notes.kind !== 'subagent') return void (progress.usage.firstInput ??= event.tokens?.input);
      // The stream has nothing of what a subagent did. Its record repeats a call each time that the state changes.
      for (const { id, name, args } of event.toolCalls ?? []) {
        if (!progress.notes[id]) addDelegated(progress.actions, 'invoke_agent', [actionOf(TOOLS[name], name, args)]);
        progress.notes[id] = 1;
      }
  }
}

export function followGeminiStderr(progress: Progress, line: string): void {
  if (/^Attempt \d+ failed/.test(line)) progress.retrying = outageFrom(line);
  if (/must specify the GEMINI_API_KEY|set an Auth method|Manual authorization is required/.test(line)) {
    progress.ending = { kind: 'outage', cause: 'auth', detail: line };
  }
}

/** It also says `success` after a loop that it broke off, and for a prompt too long to send. */
function endingOf({ status, error, stats }: Result, { notes, produced }: Progress): Ending {
  const detail = error?.message ?? String(notes.error ?? '');
  if (/Loop detected|safety|blocked|recitation|truncated|token limit|max(imum)? session turns/i.test(detail)) {
    return { kind: 'cut-short', detail };
  }
  if (/empty response|no text/i.test(detail)) return { kind: 'completed' };
  if (status !== 'success') return outageFrom(detail);
  if (produced || stats.total_tokens > 0) return { kind: 'completed' };
  return {
    kind: 'outage',
    cause: 'overflow',
    detail: 'Gemini CLI sent no request: the prompt is too long for the model',
  };
}
