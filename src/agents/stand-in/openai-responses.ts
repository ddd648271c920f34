import { addFilePatch } from './tools.js';
import type { Dialect, Message, Move } from './types.js';
import { type Content, sendEvents, textOf } from './wire.js';

interface Tool {
  name?: string;
  tools?: Tool[];
}

interface Item {
  type?: string;
  role?: 'developer' | Message['role'];
  content?: Content;
  output?: Content;
  arguments?: string;
  input?: string;
  /** This is a summary. OpenAI encrypts it, and the stand-in does not. */
  encrypted_content?: string;
  tools?: Tool[];
}

interface Body {
  instructions?: string;
  input: Item[];
  tools?: Tool[];
}

const STOPS = { 'output-limit': 'max_output_tokens', refusal: 'content_filter' };

export const openAiResponses: Dialect<Body> = {
  path: /\/responses(\?|$)/,

  read(body) {
    const items = body.input.flatMap(({ type, role, content, output, encrypted_content }): Message[] => {
      if (type === 'compaction') return [{ role: 'user', text: encrypted_content ?? '' }];
      if (type === 'compaction_trigger') return [{ role: 'user', text: type }];
      if (type?.endsWith('_call_output')) return [{ role: 'tool', text: textOf(output) }];
      return role ? [{ role: role === 'developer' ? 'system' : role, text: textOf(content) }] : [];
    });
    const tools = [body, ...body.input].flatMap(({ tools = [] }) => tools).flatMap((tool) => tool.tools ?? tool);
    return {
      messages: [{ role: 'system', text: body.instructions ?? '' }, ...items],
      calls: body.input.flatMap((item) => item.arguments ?? item.input ?? []),
      tools: tools.flatMap(({ name }) => name ?? []),
    };
  },

  answer(move, { body, tools, id, response }) {
    const calls = (move.together ?? [move]).map((one) => codexCall(one, tools)).filter((call) => call !== undefined);
    const message =
      body.input.at(-1)?.type === 'compaction_trigger'
        ? { type: 'compaction', encrypted_content: move.text }
        : {
            type: 'message',
            id: `msg_${id}`,
            role: 'assistant',
            phase: calls.length > 0 ? 'commentary' : 'final_answer',
            content: [{ type: 'output_text', text: move.text }],
          };
    const output = [
      ...(move.text ? [message] : []),
      ...calls.map((call, index) => ({ call_id: `call_${id}${index}`, ...call })),
    ];
    const usage = {
      input_tokens: move.usage.input,
      input_tokens_details: { cached_tokens: move.usage.cached },
      output_tokens: move.usage.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: move.usage.input + move.usage.output,
    };
    const status = move.stop ? 'incomplete' : 'completed';
    const incomplete_details = move.stop && { reason: STOPS[move.stop] };
    sendEvents(response, [
      { type: 'response.created', response: { id: `resp_${id}` } },
      ...output.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
      { type: `response.${status}`, response: { id: `resp_${id}`, status, incomplete_details, output, usage } },
    ]);
  },
};

/** Codex offers its tools directly or, for some models, only behind one JavaScript tool named `exec`. */
function codexCall({ shell, read, write, tool }: Move, tools: string[]): Record<string, string> | undefined {
  if (tool) {
    const [name = '', namespace] = tool.name.split('.').reverse();
    return { type: 'function_call', name, ...(namespace && { namespace }), arguments: JSON.stringify(tool.input) };
  }
  const cmd = shell ?? (read && `cat '${read}'`);
  const patch = write && addFilePatch(write);
  if (!cmd && !patch) return undefined;
  if (tools.includes('exec') && !tools.includes('exec_command')) {
    const call = cmd ? `exec_command(${JSON.stringify({ cmd })})` : `apply_patch(${JSON.stringify(patch)})`;
    return { type: 'custom_tool_call', name: 'exec', input: `text(await tools.${call})` };
  }
  if (patch && tools.includes('apply_patch')) return { type: 'custom_tool_call', name: 'apply_patch', input: patch };
  const input = { cmd: cmd ?? `apply_patch <<'EOF'\n${patch}EOF` };
  return { type: 'function_call', name: 'exec_command', arguments: JSON.stringify(input) };
}
