import type { ServerResponse } from 'node:http';

/** This is a request for the agent's next move, in the same form for every provider. */
export interface ModelRequest {
  /** These hold all text that the model would read, except tool definitions. A tool's result has the role `tool`. */
  messages: Message[];
  text: string;
  /** This counts the tool results in the request, so it is 0 for the first request of a call. */
  toolResults: number;
  /** These are the inputs of the tool calls that the model has made so far, as text. */
  calls: string[];
  tools: string[];
  /** The CLI is compacting, and wants a summary of the conversation as the move's text. */
  wantsSummary: boolean;
  /** The model and the reasoning effort are set only if the request's body names them. */
  model?: string;
  effort?: string;
  key: string | undefined;
  raw: string;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
}

/** A function writes the HTTP response itself, which is how tests act out a provider's errors. */
export type Step = Move | ((response: ServerResponse) => void);

/** A move holds text, one tool call, or both. */
export interface Move {
  text?: string;
  shell?: string;
  read?: string;
  write?: { path: string; content: string };
  /** This calls any other of the CLI's tools. */
  tool?: ToolCall;
  /** The calls of these moves are made at once, in place of a single one. */
  together?: Move[];
  stop?: 'output-limit' | 'refusal';
  usage?: Tokens;
}

/** `input` includes `cached`. */
export interface Tokens {
  input: number;
  cached: number;
  output: number;
}

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

/** A dialect reads and writes one provider's wire format. */
export interface Dialect<Body = never> {
  path: RegExp;
  read(body: Body): Pick<ModelRequest, 'messages' | 'calls' | 'tools'>;
  answer(move: Move & { usage: Tokens }, exchange: Exchange<Body>): void;
}

export interface Exchange<Body> {
  body: Body;
  url: string;
  tools: string[];
  id: string;
  response: ServerResponse;
}
