import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import { parseJsonObject } from '../../text/json-lines.js';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Completion {
  text: string;
  /** The reply reached the limit on its length, or the end of the context. */
  isCut: boolean;
  usage: { input?: number; cached?: number; output?: number };
}

interface Settings {
  model: string;
  maxTokens: number;
  /** The server holds each reply to this JSON schema, so the model needs no training in tool calls. */
  schema: object;
}

export type Chat = (messages: readonly Message[]) => Promise<Completion>;

export class ServerError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export async function connect(baseUrl: string, settings: Settings): Promise<Chat> {
  const root = baseUrl.replace(/(\/v1)?\/*$/, '');
  const { body } = await send(`${root}/api/version`).catch((cause: unknown) => {
    const nextStep = 'Start the model server, or set LOCAL_BASE_URL to its address.';
    throw new Error(`Nothing answers at ${root}. ${nextStep}`, { cause });
  });
  const isOllama = parseJsonObject<{ version?: string }>(body)?.version !== undefined;
  return (messages) => (isOllama ? askOllama : askOpenAiStyle)(root, messages, settings);
}

/**
 * Ollama drops the start of a prompt that does not fit, instructions first, which would pass for decay.
 * Only its own API can turn that off.
 */
async function askOllama(root: string, messages: readonly Message[], settings: Settings): Promise<Completion> {
  const reply = await post<{
    message?: { content: string };
    done_reason?: string;
    prompt_eval_count?: number;
    eval_count?: number;
  }>(`${root}/api/chat`, {
    model: settings.model,
    messages,
    format: settings.schema,
    options: { num_predict: settings.maxTokens },
    stream: false,
    truncate: false,
    shift: false,
  });
  if (!reply.message) throw new ServerError('The server sent no message.');
  const usage = { input: reply.prompt_eval_count, output: reply.eval_count };
  return { text: reply.message.content, isCut: reply.done_reason === 'length', usage };
}

async function askOpenAiStyle(root: string, messages: readonly Message[], settings: Settings): Promise<Completion> {
  const { choices, usage } = await post<{
    choices?: { message: { content: string | null }; finish_reason: string }[];
    usage?: { prompt_tokens: number; completion_tokens: number; prompt_tokens_details?: { cached_tokens: number } };
  }>(`${root}/v1/chat/completions`, {
    model: settings.model,
    messages,
    response_format: { type: 'json_schema', json_schema: { name: 'step', schema: settings.schema } },
    max_tokens: settings.maxTokens,
  });
  const [choice] = choices ?? [];
  if (!choice) throw new ServerError('The server sent no message.');
  const cached = usage?.prompt_tokens_details?.cached_tokens;
  return {
    text: choice.message.content ?? '',
    isCut: choice.finish_reason === 'length',
    usage: { input: usage?.prompt_tokens, cached, output: usage?.completion_tokens },
  };
}

async function post<Reply>(url: string, request: object): Promise<Reply> {
  const { status, body } = await send(url, JSON.stringify(request));
  const reply = parseJsonObject<Reply & { error?: string | { message: string } }>(body);
  if (status === 200 && reply && !reply.error) return reply;
  throw new ServerError(typeof reply?.error === 'object' ? reply.error.message : (reply?.error ?? body), status);
}

/** `fetch` gives up after five minutes of silence, and a CPU can take longer than that to read a prompt. */
async function send(url: string, body?: string): Promise<{ status?: number; body: string }> {
  const request = (url.startsWith('https:') ? https : http).request(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json' },
    // A kept connection may have been closed by the server while a command ran.
    agent: false,
  });
  const [response] = (await once(request.end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode, body: await readText(response) };
}
