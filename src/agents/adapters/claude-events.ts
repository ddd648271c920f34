import { z } from 'zod';
import { count } from '../../conversations/fields.js';
import type { Ending } from '../../evidence/transcript.js';
import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Progress } from './types.js';

const system = z.object({
  subtype: z.string(),
  model: z.string().optional(),
  error: z.string().optional(),
  error_status: z.number().nullish(),
  tasks: z.array(z.unknown()).optional(),
});
const rateLimit = z.object({
  status: z.string(),
  resetsAt: z.number().optional(),
  isUsingOverage: z.boolean().optional(),
});
const assistant = z.object({
  error: z.string().optional(),
  message: z.object({ model: z.string(), content: z.array(z.object({ name: z.string().optional() })) }),
});
const tokens = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
});
const result = z.object({
  subtype: z.string(),
  is_error: z.boolean(),
  num_turns: z.number(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  stop_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  total_cost_usd: z.number().optional(),
  modelUsage: z.record(z.string(), tokens).optional(),
});

type Result = z.infer<typeof result>;

export function followClaude(progress: Progress, event: Record<string, unknown>): void {
  switch (event.type) {
    case 'system':
      return followSystem(progress, system.parse(event));
    case 'rate_limit_event': {
      const { status, resetsAt, isUsingOverage } = rateLimit.parse(event.rate_limit_info);
      progress.notes.resetsAt = status === 'rejected' && !isUsingOverage ? resetsAt : undefined;
      if (isUsingOverage) progress.usage.overage = true;
      return;
    }
    case 'assistant': {
      const { error, message } = assistant.parse(event);
      // The CLI words its own errors as messages from this model.
      if (message.model === '<synthetic>') return void (progress.notes.error = error);
      Object.assign(progress, { produced: true, retrying: undefined, ending: undefined });
      progress.commands += message.content.filter(({ name }) => name === 'Bash').length;
      return;
    }
    case 'result':
      return followResult(progress, result.parse(event));
  }
}

function followSystem(
  progress: Progress,
  { subtype, model, error, error_status, tasks }: z.infer<typeof system>,
): void {
  if (subtype === 'init') progress.model = model ?? null;
  if (subtype === 'api_retry') progress.retrying = outageFrom(error ?? '', error_status);
  // Claude Code sends a result at once, and continues its work when the background command ends.
  if (subtype === 'background_tasks_changed' && tasks?.length) progress.mayGoOn = true;
}

function followResult(progress: Progress, event: Result): void {
  progress.ending = endingOf(event, progress);
  progress.answer = event.result ?? '';
  // These are running totals, and they count subagents too.
  const { usage } = progress;
  Object.assign(usage, { input: 0, cached: 0, output: 0, cost: event.total_cost_usd ?? null });
  for (const tokens of Object.values(event.modelUsage ?? {})) {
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
