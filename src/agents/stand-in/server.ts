import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { messageOf } from '../../errors.js';
import { anthropic } from './anthropic.js';
import { gemini } from './gemini.js';
import { openAiChat } from './openai-chat.js';
import { openAiResponses } from './openai-responses.js';
import type { Dialect, ModelRequest, Move, Step } from './types.js';
import { sendJson } from './wire.js';

const DIALECTS: Dialect[] = [anthropic, openAiResponses, openAiChat, gemini];

/** Each CLI asks for a summary in words of its own. */
const SUMMARY_REQUEST =
  /create a detailed summary of the conversation|CONTEXT CHECKPOINT COMPACTION|^compaction_trigger$|(generate the updated|evaluate the) <state_snapshot>/;

export interface StandIn {
  url: string;
  /** Side requests, such as for a title, are answered but not listed. */
  requests: ModelRequest[];
  close(): Promise<void>;
}

/** Starts a scripted model on loopback, which answers every agent CLI in its provider's own format. */
export async function startStandIn(respond: (request: ModelRequest) => Step): Promise<StandIn> {
  const requests: ModelRequest[] = [];
  const server = createServer((incoming, response) => {
    serve(incoming, response, (request) => {
      requests.push(request);
      return respond(request);
    }).catch((error: unknown) => sendJson(response, 400, { error: { message: messageOf(error) } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

/** Plays one step for each request of a call; the last one repeats. */
export function inTurn(steps: readonly Step[]): (request: ModelRequest) => Step {
  return ({ toolResults }) => steps[Math.min(toolResults, steps.length - 1)] ?? {};
}

function choiceIn(body: {
  model?: string;
  output_config?: { effort?: string };
  reasoning?: { effort?: string };
  reasoning_effort?: string;
}): Pick<ModelRequest, 'model' | 'effort'> {
  return { model: body.model, effort: (body.output_config ?? body.reasoning)?.effort ?? body.reasoning_effort };
}

async function serve(
  incoming: IncomingMessage,
  response: ServerResponse,
  respond: (request: ModelRequest) => Step,
): Promise<void> {
  const { url = '', headers, method } = incoming;
  const raw = await readText(incoming);
  // This status tells Codex to fall back from WebSocket.
  if (headers.upgrade) return sendJson(response, 426, {});
  const dialect = DIALECTS.find(({ path }) => method === 'POST' && path.test(url));
  if (!dialect) return sendJson(response, 404, { error: { message: 'The stand-in model does not serve this' } });
  const body = JSON.parse(raw) as never;
  const { messages, calls, tools } = dialect.read(body);
  const request: ModelRequest = {
    messages,
    text: messages.map(({ text }) => text).join('\n'),
    toolResults: messages.filter(({ role }) => role === 'tool').length,
    calls,
    tools,
    wantsSummary: messages.slice(-2).some(({ role, text }) => role !== 'tool' && SUMMARY_REQUEST.test(text)),
    ...choiceIn(body),
    key: (headers['x-api-key'] ?? headers['x-goog-api-key'] ?? headers.authorization)
      ?.toString()
      .replace('Bearer ', ''),
    raw,
  };
  const step: Step = tools.length > 0 || request.wantsSummary ? respond(request) : { text: '{}' };
  if (typeof step === 'function') return step(response);
  const move = { usage: { input: Math.ceil(raw.length / 4), cached: 0, output: 10 }, ...step } satisfies Move;
  dialect.answer(move, { body, url, tools, id: randomUUID().replaceAll('-', '').slice(0, 24), response });
}
