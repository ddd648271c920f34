import { toolCallsOf } from './tools.js';
import type { Dialect, Message } from './types.js';
import { type Content, sendEvents, sendJson, textOf } from './wire.js';

interface Block {
  type: string;
  text?: string;
  content?: Content;
  input?: unknown;
}

interface Body {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: { role: Message['role']; content: string | Block[] }[];
  tools?: { name: string }[];
}

const STOPS = { 'output-limit': 'max_tokens', refusal: 'refusal' };

export const anthropic: Dialect<Body> = {
  path: /\/messages(\?|$)/,

  read({ system, messages, tools = [] }) {
    const blocks = messages.flatMap(({ role, content }): Message[] =>
      typeof content === 'string'
        ? [{ role, text: content }]
        : content.map((block) =>
            block.type === 'tool_result'
              ? { role: 'tool', text: textOf(block.content) }
              : { role, text: block.text ?? '' },
          ),
    );
    return {
      messages: [{ role: 'system', text: textOf(system) }, ...blocks],
      calls: messages
        .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
        .flatMap(({ input }) => (input ? JSON.stringify(input) : [])),
      tools: tools.map(({ name }) => name),
    };
  },

  answer(move, { body, tools, id, response }) {
    const calls = toolCallsOf(move, tools);
    const { input, cached, output } = move.usage;
    const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output };
    const content = [
      ...(move.text ? [{ type: 'text', text: move.text }] : []),
      ...calls.map((call, index) => ({ type: 'tool_use', id: `toolu_${id}${index}`, ...call })),
    ];
    const stop = {
      stop_reason: move.stop ? STOPS[move.stop] : calls.length > 0 ? 'tool_use' : 'end_turn',
      stop_sequence: null,
    };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, usage };
    if (!body.stream) return sendJson(response, 200, { ...message, content, ...stop });
    const blocks = content.flatMap((block, index) => {
      const [empty, delta] =
        'text' in block
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    });
    sendEvents(response, [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...blocks,
      { type: 'message_delta', delta: stop, usage },
      { type: 'message_stop' },
    ]);
  },
};
