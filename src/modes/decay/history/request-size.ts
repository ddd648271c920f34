import type { ModelRequest } from '../../../agents/stand-in/types.js';
import type { TokenCounter } from '../../../text/tokens.js';

export type RequestSizer = (request: ModelRequest) => number;

/** Counts the tokens of a request's messages and tool calls. Each request repeats the one before, so counts are kept. */
export function requestSizer(count: TokenCounter): RequestSizer {
  const known = new Map<string, number>();
  const sizeOf = (text: string): number => {
    if (!known.has(text)) known.set(text, count(text));
    return known.get(text)!;
  };
  return ({ messages, calls }) =>
    [...messages.map(({ text }) => text), ...calls].reduce((sum, text) => sum + sizeOf(text), 0);
}
