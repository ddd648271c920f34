import { z } from 'zod';
import type { Ending } from '../../evidence/transcript.js';
import { outageFrom } from '../outage.js';
import type { Progress } from './types.js';

const failure = z.object({ message: z.string() });
const tokens = z.object({ input_tokens: z.number(), cached_input_tokens: z.number(), output_tokens: z.number() });
const item = z.object({ type: z.string(), text: z.string().optional(), phase: z.string().nullish() });

export function followCodex(progress: Progress, event: Record<string, unknown>): void {
  switch (event.type) {
    case 'item.started':
    case 'item.completed':
      return followItem(progress, item.parse(event.item), event.type === 'item.started');
    case 'error': {
      const { message } = failure.parse(event);
      // A server with no WebSocket, such as llama.cpp, answers 404. Codex then goes on over HTTP.
      if (!/status 404\b.*url: wss?:/.test(message)) progress.retrying = outageFrom(message);
      return;
    }
    case 'turn.failed':
      progress.ending = failureOf(failure.parse(event.error).message);
      return;
    case 'turn.completed': {
      progress.ending = { kind: 'completed' };
      const { input_tokens: input, cached_input_tokens: cached, output_tokens: output } = tokens.parse(event.usage);
      Object.assign(progress.usage, { input, cached, output });
    }
  }
}

function followItem(progress: Progress, { type, text = '', phase }: z.infer<typeof item>, isStart: boolean): void {
  if (type === 'error') return;
  Object.assign(progress, { produced: true, retrying: undefined });
  if (type === 'agent_message') progress.answer = phase === 'commentary' ? '' : text;
  else if (isStart && type !== 'reasoning') progress.answer = '';
  if (isStart && type === 'command_execution') progress.commands++;
}

function failureOf(message: string): Ending {
  if (/max_output_tokens|content_filter|flagged/.test(message)) return { kind: 'cut-short', detail: message };
  return outageFrom(message);
}

export function followCodexStderr(progress: Progress, line: string): void {
  const status = Number(/event\.name="codex\.api_request".*? http\.response\.status_code=(\d+)/.exec(line)?.[1]);
  if (status === 200) progress.retrying = undefined;
  if (status === 429 || status >= 500) progress.retrying = outageFrom('It was waiting to retry', status);
  // A command that a hook or Codex itself refuses has no event.
  if (/ERROR codex_core::tools::router: .*(Command blocked by|` rejected: )/.test(line)) {
    progress.produced = true;
    progress.commands++;
  }
}
