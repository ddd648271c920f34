import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Action, Ending } from '../types.js';
import { actionOf } from './actions.js';
import type { Progress } from './types.js';

interface Tokens {
  input_tokens: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens: number;
}

interface Message {
  id: string;
  model: string;
  content: { type: string; name: string; input: Record<string, unknown> }[];
  usage: Tokens;
}

interface Result {
  type: 'result';
  subtype: string;
  is_error: boolean;
  num_turns: number;
  result?: string;
  errors?: string[];
  stop_reason?: string;
  api_error_status?: number | null;
  total_cost_usd?: number;
  modelUsage?: Record<string, Record<`${'input' | 'output' | 'cacheReadInput' | 'cacheCreationInput'}Tokens`, number>>;
}

export type ClaudeEvent =
  | { type: 'system'; subtype: string; model?: string; error?: string; error_status?: number | null }
  | { type: 'assistant'; message: Message; error?: string }
  | { type: 'rate_limit_event'; rate_limit_info: { status: string; resetsAt?: number } }
  | Result;

const TOOLS: Record<string, Action['kind']> = {
  Bash: 'command',
  Read: 'read',
  Write: 'edit',
  Edit: 'edit',
  MultiEdit: 'edit',
  NotebookEdit: 'edit',
};

export function followClaude(progress: Progress, event: ClaudeEvent): void {
  switch (event.type) {
    case 'system':
      if (event.subtype === 'init') progress.model = event.model ?? null;
      if (event.subtype === 'api_retry') progress.retrying = outageFrom(event.error ?? '', event.error_status);
      return;
    case 'rate_limit_event': {
      const { status, resetsAt } = event.rate_limit_info;
      progress.notes.resetsAt = status === 'rejected' ? resetsAt : undefined;
      return;
    }
    case 'assistant':
      // The CLI words its own errors as messages from this model.
      if (event.message.model === '<synthetic>') progress.notes.error = event.error;
      else followMessage(progress, event.message);
      return;
    case 'result':
      progress.ending = endingOf(event, progress);
      progress.answer = event.result ?? '';
      takeTotals(progress, event);
  }
}

function followMessage(progress: Progress, { id, content, usage }: Message): void {
  Object.assign(progress, { produced: true, retrying: undefined, ending: undefined });
  for (const { type, name, input } of content) {
    if (type === 'tool_use') progress.actions.push(actionOf(TOOLS[name], name, input));
  }
  // Each block of a message repeats its usage.
  if (progress.notes.messageId === id) return;
  progress.notes.messageId = id;
  const cached = usage.cache_read_input_tokens ?? 0;
  const input = usage.input_tokens + cached + (usage.cache_creation_input_tokens ?? 0);
  addUsage(progress.usage, { input, cached, output: usage.output_tokens });
}

/** Unlike the messages, these count subagents and whole outputs. */
function takeTotals({ usage }: Progress, { modelUsage = {}, total_cost_usd }: Result): void {
  Object.assign(usage, { input: 0, cached: 0, output: 0, cost: total_cost_usd ?? null });
  for (const tokens of Object.values(modelUsage)) {
    const input = tokens.inputTokens + tokens.cacheReadInputTokens + tokens.cacheCreationInputTokens;
    addUsage(usage, { input, cached: tokens.cacheReadInputTokens, output: tokens.outputTokens });
  }
}

function endingOf(result: Result, { notes, produced }: Progress): Ending {
  const detail = result.result ?? result.errors?.join('\n') ?? result.subtype;
  if (result.stop_reason === 'refusal' || result.stop_reason === 'max_tokens' || notes.error === 'max_output_tokens') {
    return { kind: 'cut-short', detail };
  }
  if (!result.is_error) {
    return result.num_turns > 0
      ? { kind: 'completed' }
      : { kind: 'outage', cause: 'setup', detail: `The prompt never reached the model. ${detail}` };
  }
  if (result.subtype.startsWith('error_max_')) return { kind: 'cut-short', detail };
  if (result.subtype !== 'success' && produced) return { kind: 'crashed', detail };
  if (notes.resetsAt) {
    const resetsAt = new Date(Number(notes.resetsAt) * 1000).toISOString();
    return { kind: 'outage', cause: 'plan-limit', detail, resetsAt };
  }
  if (notes.error === 'billing_error' || notes.error === 'authentication_failed') {
    return { kind: 'outage', cause: 'auth', detail };
  }
  return outageFrom(detail, result.api_error_status);
}
