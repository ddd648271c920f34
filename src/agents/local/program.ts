/** This is the `local` agent's program. It runs in the workspace, and follows the protocol of `command` agents. */
import { readFileSync } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import * as z from 'zod';
import { messageOf } from '../../errors.js';
import { FATAL_OUTAGE, outageFrom, TRANSIENT_OUTAGE } from '../outage.js';
import type { Turn } from '../types.js';
import { converse, type Outcome } from './conversation.js';
import { report } from './events.js';
import { readLimits } from './limits.js';
import { connect, type Message, ServerError } from './model-server.js';
import { systemPrompt } from './system-prompt.js';
import { stepSchema } from './tools.js';

const outcome = await work().catch(outageOf);
if (outcome.kind === 'answered') console.log(outcome.text);
else if (outcome.kind === 'cut-short') report({ cut_short: outcome.detail });
else if (outcome.cause === 'overflow') report({ overflow: outcome.detail });
else {
  console.error(outcome.detail);
  process.exitCode = ['auth', 'config'].includes(outcome.cause) ? FATAL_OUTAGE : TRANSIENT_OUTAGE;
}

async function work(): Promise<Outcome> {
  const limits = readLimits(process.argv.slice(2));
  const chat = await connect(process.env.LOCAL_BASE_URL!, {
    model: process.env.AGENTS_BENCH_MODEL!,
    maxTokens: limits.maxTokens,
    schema: z.toJSONSchema(stepSchema),
  });
  const [system, prompt] = await Promise.all([systemPrompt(process.cwd()), readText(process.stdin)]);
  return converse(
    chat,
    [{ role: 'system', content: system }, ...earlierMessages(), { role: 'user', content: prompt }],
    limits,
  );
}

/** The model's answers are given in the form that it is to use again. Its steps in those turns are not kept. */
function earlierMessages(): Message[] {
  const file = process.env.AGENTS_BENCH_HISTORY;
  const turns = file ? (JSON.parse(readFileSync(file, 'utf8')) as Turn[]) : [];
  return turns.flatMap(({ user, assistant }): Message[] => [
    { role: 'user', content: user },
    { role: 'assistant', content: JSON.stringify({ tool: 'answer', text: assistant.trimEnd() }) },
  ]);
}

/** The model's own mistakes never throw, so no error counts against it. */
function outageOf(error: unknown): Outcome {
  if (error instanceof ServerError) return outageFrom(error.message, error.status);
  // A server that dropped one request may well take the next. Nothing else gets better by trying again.
  const wasDropped = (error as NodeJS.ErrnoException).code === 'ECONNRESET';
  return { kind: 'outage', cause: wasDropped ? 'provider' : 'config', detail: messageOf(error) };
}
