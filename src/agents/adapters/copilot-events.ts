import { z } from 'zod';
import { outageFrom } from '../outage.js';
import type { Progress } from './types.js';

const message = z.object({
  content: z.string(),
  parentToolCallId: z.string().optional(),
  toolRequests: z.array(z.object({ name: z.string() })).default([]),
});
const callFailure = z.object({ statusCode: z.number().nullish(), errorMessage: z.string().default('') });
const sessionError = z.object({ errorType: z.string(), message: z.string(), statusCode: z.number().nullish() });

/** The CLI puts this where the model's answer would be. */
const FILTER_NOTICE = /^The model returned no content because/;

export function followCopilot(progress: Progress, event: Record<string, unknown>): void {
  switch (event.type) {
    case 'assistant.message':
      return followMessage(progress, message.parse(event.data));
    case 'model.call_failure': {
      const { errorMessage, statusCode } = callFailure.parse(event.data);
      progress.retrying = outageFrom(errorMessage, statusCode);
      return;
    }
    case 'session.error': {
      const { errorType, message, statusCode } = sessionError.parse(event.data);
      progress.ending = message.startsWith('No response was returned')
        ? { kind: 'completed' }
        : outageFrom(`${errorType}: ${message}`, statusCode);
      return;
    }
    case 'result':
      if (z.number().parse(event.exitCode) === 0) progress.ending ??= { kind: 'completed' };
  }
}

function followMessage(progress: Progress, { content, parentToolCallId, toolRequests }: z.infer<typeof message>): void {
  Object.assign(progress, { produced: true, retrying: undefined, ending: undefined });
  progress.commands += toolRequests.filter(({ name }) => name === 'bash').length;
  if (parentToolCallId) return;
  progress.answer = toolRequests.length > 0 ? '' : content;
  if (FILTER_NOTICE.test(content)) progress.ending = { kind: 'cut-short', detail: content };
}
