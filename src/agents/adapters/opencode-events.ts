import { z } from 'zod';
import { outageFrom } from '../outage.js';
import type { Progress } from './types.js';

const textPart = z.object({ text: z.string(), synthetic: z.boolean().optional() });
const failure = z.object({
  name: z.string(),
  data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).optional(),
});

export function followOpenCode(progress: Progress, event: Record<string, unknown>): void {
  switch (event.type) {
    case 'step_start':
      Object.assign(progress, { answer: '', ending: undefined, retrying: undefined });
      return;
    case 'text': {
      const { text, synthetic } = textPart.parse(event.part);
      progress.produced = true;
      if (!synthetic) progress.answer += text;
      return;
    }
    case 'tool_use':
      progress.produced = true;
      if (z.object({ tool: z.string() }).parse(event.part).tool === 'bash') progress.commands++;
      return;
    case 'step_finish':
      return finishStep(progress, z.object({ reason: z.string() }).parse(event.part).reason);
    case 'error': {
      const { name, data } = failure.parse(event.error);
      const detail = `${name}: ${data?.message ?? ''}`;
      const isCutShort = /ContentFilter|OutputLength/.test(name);
      progress.ending = isCutShort ? { kind: 'cut-short', detail } : outageFrom(detail, data?.statusCode);
    }
  }
}

/** The stream has no last event: the reason for which a step ended tells whether another follows. */
function finishStep(progress: Progress, reason: string): void {
  if (reason === 'stop') progress.ending = { kind: 'completed' };
  if (reason === 'length' || reason === 'content-filter') {
    progress.ending = { kind: 'cut-short', detail: `The model stopped early: ${reason}` };
  }
}

/** Only the log tells of retries, and of a tool that is still running. */
export function followOpenCodeLog(progress: Progress, line: string): void {
  const message = fieldOf(line, 'message');
  if (message === 'stream error') progress.retrying = outageFrom(fieldOf(line, 'error\\.error') ?? '');
  if (message === 'evaluated') Object.assign(progress, { produced: true, retrying: undefined });
}

function fieldOf(line: string, name: string): string | undefined {
  const [, quoted, bare] = new RegExp(` ${name}=(?:"((?:[^"\\\\]|\\\\.)*)"|(\\S*))`).exec(line) ?? [];
  return quoted?.replaceAll('\\"', '"') ?? bare;
}
