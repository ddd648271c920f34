import { toolCallOf } from './tools.js';
import type { Dialect, Message } from './types.js';
import { type Content, sendEvents, sendJson, textOf } from './wire.js';

interface Body {
  model: string;
  stream?: boolean;
  messages: { role: Message['role'] | 'developer'; content: Content }[];
  tools?: { function?: { name: string }; custom?: { name: string } }[];
}

const STOPS = { 'output-limit': 'length', refusal: 'content_filter' };

export const openAiChat: Dialect<Body> = {
  path: /\/chat\/completions(\?|$)/,

  read: ({ messages, tools = [] }) => ({
    messages: messages.map(({ role, content }) => ({
      role: role === 'developer' ? 'system' : role,
      text: textOf(content),
    })),
    tools: tools.flatMap((tool) => (tool.function ?? tool.custom)?.name ?? []),
  }),

  answer(move, { body, tools, id, response }) {
    const call = toolCallOf(move, tools);
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const message = {
      role: 'assistant',
      content: move.text ?? null,
      ...(called && { tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: called }] }),
    };
    const finish_reason = move.stop ? STOPS[move.stop] : call ? 'tool_calls' : 'stop';
    const { input, cached, output } = move.usage;
    const usage = {
      prompt_tokens: input,
      completion_tokens: output,
      total_tokens: input + output,
      prompt_tokens_details: { cached_tokens: cached },
    };
    const head = { id: `chatcmpl-${id}`, created: Math.round(Date.now() / 1000), model: body.model };
    if (!body.stream) {
      const choices = [{ index: 0, message, finish_reason }];
      return sendJson(response, 200, { ...head, object: 'chat.completion', choices, usage });
    }
    const chunk = { ...head, object: 'chat.completion.chunk' };
    sendEvents(response, [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }] },
      { ...chunk, choices: [], usage },
      '[DONE]',
    ]);
  },
};
