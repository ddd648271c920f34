import { z } from 'zod';
import type { Ending } from '../../evidence/transcript.js';
import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Progress } from './types.js';

const message = z.object({ role: z.string(), content: z.string() });
const tokens = { input_tokens: z.number(), total_tokens: z.number(), cached: z.number() };
const result = z.object({
  status: z.string(),
  error: z.object({ message: z.string() }).optional(),
  stats: z.object({ ...tokens, models: z.record(z.string(), z.object(tokens)) }),
});

type Result = z.infer<typeof result>;

export function followGemini(progress: Progress, event: Record<string, unknown>): void {
  switch (event.type) {
    case 'message': {
      const { role, content } = message.parse(event);
      if (role !== 'assistant') return;
      Object.assign(progress, { produced: true, retrying: undefined, answer: progress.answer + content });
      return;
    }
    case 'tool_use':
      Object.assign(progress, { produced: true, retrying: undefined, answer: '' });
      if (event.tool_name === 'run_shell_command') progress.commands++;
      return;
    case 'error':
      progress.notes.error = z.string().parse(event.message);
      return;
    case 'result':
      return followResult(progress, result.parse(event));
  }
}

function followResult(progress: Progress, event: Result): void {
  const { input_tokens: input, total_tokens: total, cached, models } = event.stats;
  // Thinking is counted only in the total.
  addUsage(progress.usage, { input, cached, output: total - input });
  const [busiest] = Object.entries(models).sort(([, a], [, b]) => b.total_tokens - a.total_tokens);
  progress.model = busiest?.[0] ?? null;
  progress.ending = endingOf(event, progress);
}

export function followGeminiStderr(progress: Progress, line: string): void {
  if (/^Attempt \d+ failed/.test(line)) progress.retrying = outageFrom(line);
  if (/must specify the GEMINI_API_KEY|set an Auth method|Manual authorization is required/.test(line)) {
    progress.ending = { kind: 'outage', cause: 'auth', detail: line };
  }
}

/** Gemini CLI also reports `success` after a loop that it broke off, and for a prompt that was too long to send. */
function endingOf({ status, error, stats }: Result, { notes, produced }: Progress): Ending {
  const detail = error?.message ?? String(notes.error ?? '');
  if (/empty response|no text/i.test(detail)) return { kind: 'completed' };
  // The provider's own errors use words such as "blocked" too.
  if (detail.startsWith('[API Error')) return outageFrom(detail);
  if (/Loop detected|safety|blocked|recitation|truncated|token limit|max(imum)? session turns/i.test(detail)) {
    return { kind: 'cut-short', detail };
  }
  if (status !== 'success') return outageFrom(detail);
  if (produced || stats.total_tokens > 0) return { kind: 'completed' };
  return {
    kind: 'outage',
    cause: 'overflow',
    detail: 'Gemini CLI sent no request: the prompt is too long for the model',
  };
}
