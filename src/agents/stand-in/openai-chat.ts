import { toolCallsOf } from './tools.js';
import type { Dialect, Message } from './types.js';
import { type Content, sendEvents, sendJson, textOf } from './wire.js';

interface Body {
  model: string;
  stream?: boolean;
  messages: {
    role: Message['role'] | 'developer';
    content: Content;
    tool_calls?: { function?: { arguments: string } }[] | null;
  }[];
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
    calls: messages.flatMap(({ tool_calls }) => tool_calls ?? []).flatMap((call) => call.function?.arguments ?? []),
    tools: tools.flatMap((tool) => (tool.function ?? tool.custom)?.name ?? []),
  }),

  answer(move, { body, tools, id, response }) {
    const calls = toolCallsOf(move, tools);
    const tool_calls = calls.map(({ name, input }, index) => ({
      index,
      id: `call_${id}${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }));
    const message = {
      role: 'assistant',
      content: move.text ?? null,
      ...(calls.length > 0 && { tool_calls }),
    };
    const finish_reason = move.stop ? STOPS[move.stop] : calls.length > 0 ? 'tool_calls' : 'stop';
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
