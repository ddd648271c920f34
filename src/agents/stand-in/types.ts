import type { ServerResponse } from 'node:http';

/** A request for the agent's next move, whatever the dialect. */
export interface ModelRequest {
  /** All text that the model would read, in order, tool definitions apart. A tool's result has the role `tool`. */
  messages: Message[];
  /** The same, joined. */
  text: string;
  /** How many tool results it holds: 0 at the first request of a call. */
  toolResults: number;
  tools: string[];
  /** The model and the reasoning effort that it asks for, where its body names them. */
  model?: string;
  effort?: string;
  /** The key or token that came with it. */
  key: string | undefined;
  raw: string;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
}

export type Step = Move | { error: ProviderError; headers?: Record<string, string> } | { hang: true };

/** Text, at most one tool call, or both. */
export interface Move {
  text?: string;
  shell?: string;
  read?: string;
  write?: { path: string; content: string };
  /** Any other of the CLI's tools. */
  tool?: ToolCall;
  stop?: 'output-limit' | 'refusal';
  usage?: Tokens;
}

/** `input` includes `cached`. */
export interface Tokens {
  input: number;
  cached: number;
  output: number;
}

export type ProviderError = 'auth' | 'rate-limit' | 'server' | 'overflow' | 'no-credit' | 'plan-limit';

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** One provider's wire format. */
export interface Dialect<Body = never> {
  path: RegExp;
  read(body: Body): Pick<ModelRequest, 'messages' | 'tools'>;
  fail(error: ProviderError, response: ServerResponse): void;
  answer(move: Move & { usage: Tokens }, exchange: Exchange<Body>): void;
}

export interface Exchange<Body> {
  body: Body;
  url: string;
  tools: string[];
  id: string;
  response: ServerResponse;
}
