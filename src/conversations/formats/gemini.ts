import { z } from 'zod';
import { count, isoTime, numberIn, text } from '../fields.js';
import type { ConversationFormat, ConversationLog, EventHead, ToolResult } from '../types.js';

const header = z.object({
  sessionId: z.string(),
  projectHash: z.string().optional(),
  kind: z.string().optional(),
  messages: z.array(z.looseObject({})).optional(),
});
const response = z.object({ output: z.unknown().optional(), error: z.unknown().optional() });
const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
  status: z.string(),
  timestamp: isoTime,
  agentId: z.string().optional(),
  resultDisplay: z.unknown().optional(),
  result: z.array(z.object({ functionResponse: z.object({ response }).optional() })).nullish(),
});
const message = z.object({
  id: z.string(),
  timestamp: isoTime,
  type: z.string(),
  content: text,
  model: z.string().optional(),
  tokens: z.object({ input: count, cached: count, output: count, thoughts: count }).nullish(),
  toolCalls: z.array(toolCall).optional(),
});

const ENDED = ['success', 'error', 'cancelled'];

/** A compaction has no record of its own. The summary is stored as the user's message, and the CLI makes up this reply. */
const SUMMARY_RECEIPT = 'Got it. Thanks for the additional context!';

/** A message is stored again whenever one of its tool calls changes state. Older versions store one JSON document. */
export const geminiFormat: ConversationFormat = {
  agent: 'gemini',
  recognizes: (record) => 'sessionId' in record && ('projectHash' in record || 'startTime' in record),
  open(log) {
    const told = new Set<string>();
    const isNew = (what: string): boolean => told.size < told.add(what).size;

    // After a summary, the messages that were kept are stored again under new ids.
    let isCopying = false;

    function readMessage(record: unknown): void {
      const { id, timestamp: time, type, content, model, tokens, toolCalls = [] } = message.parse(record);
      if (type === 'gemini' && !tokens && content === SUMMARY_RECEIPT && isNew(id)) {
        readCompaction(log, { id, time });
        isCopying = true;
      }
      if (tokens || toolCalls.length > 0) isCopying = false;
      if (isCopying) return void isNew(id);
      const isContext = type === 'user' && content.startsWith('<session_context>');
      if (isContext) readContext(log, content);
      if (type === 'user' && content !== '' && !isContext && isNew(id))
        log.add({ type: 'prompt', id, time, text: content });
      if (type !== 'gemini') return;
      if (tokens && isNew(`${id}/usage`)) {
        const usage = { input: tokens.input, cached: tokens.cached, output: tokens.output + tokens.thoughts };
        log.add({ type: 'request', id: `${id}/usage`, time, usage, model });
      }
      if (content !== '' && isNew(id)) log.add({ type: 'reply', id, time, text: content });
      for (const call of toolCalls) {
        const key = `${id}/${call.id}`;
        if (!log.hasCall(key)) log.call(key, { time }, call.name, call.args);
        if (ENDED.includes(call.status) && isNew(key)) log.result(key, resultOf(call));
        if (call.agentId) log.conversation.subagentNames[call.agentId] = String(call.args.agent_name ?? call.name);
      }
    }

    return (record) => {
      if ('sessionId' in record) readHeader(log, header.parse(record)).forEach(readMessage);
      else if ('$set' in record)
        z.object({ messages: header.shape.messages }).parse(record.$set).messages?.forEach(readMessage);
      else if (!Object.keys(record).some((key) => key.startsWith('$'))) readMessage(record);
      if ('$patch' in record) isCopying = false;
    };
  },
};

function readHeader(
  { conversation }: ConversationLog,
  { sessionId, projectHash, kind, messages = [] }: z.infer<typeof header>,
): unknown[] {
  conversation.id = sessionId;
  conversation.folderHash = projectHash;
  if (kind === 'subagent') conversation.subagent = { id: sessionId };
  return messages;
}

function readCompaction(log: ConversationLog, head: EventHead): void {
  const { events } = log.conversation;
  const summary = events.at(-1);
  if (summary?.type === 'prompt') events.pop();
  log.add({ ...head, type: 'compaction' });
  if (summary?.type === 'prompt') log.add({ ...summary, time: head.time, type: 'context' });
}

function readContext({ conversation }: ConversationLog, context: string): void {
  conversation.cwd ??= /Workspace Directories:\*\*\s+- (\/.*)/.exec(context)?.[1];
  const files = [...context.matchAll(/^--- Context from: (.+) ---\n([^]*?)^--- End of Context from/gm)];
  if (files.length > 0) conversation.instructions ??= files.map(([, path, text]) => ({ path: path!, text: text! }));
}

function resultOf({ status, timestamp: endedAt, result, resultDisplay }: z.infer<typeof toolCall>): ToolResult {
  const { output: printed, error } = result?.[0]?.functionResponse?.response ?? {};
  const whole = String(printed ?? error ?? '').replace(/^<untrusted_context.*>\n|\n<\/untrusted_context>$/g, '');
  if (status !== 'success') {
    const isRefused = status === 'cancelled' || /^Tool execution (blocked|denied)|denied by policy/.test(whole);
    return { endedAt, output: whole, status: isRefused ? 'blocked' : 'error' };
  }
  const { originalContent: original } = (resultDisplay ?? {}) as { originalContent?: unknown };
  const verb = /^Successfully (created|overwrote|modified) /i.exec(whole)?.[1];
  if (verb)
    return { endedAt, output: whole, existed: verb !== 'created', ...(typeof original === 'string' && { original }) };
  const footer = /(\n(Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*)+$/.exec(whole.slice(-1000))?.[0];
  if (footer === undefined)
    return /^Command (moved to|is running in) background/.test(whole) ? {} : { endedAt, output: whole };
  // Newer versions leave out an exit status of 0.
  const exit = numberIn(footer, /^Exit Code: (\d+)/m) ?? (/^(Signal: \w|Exit Code)/m.test(footer) ? undefined : 0);
  return { endedAt, exit, output: whole.slice(0, -footer.length).replace(/^(.*\n){0,2}?Output: /, '') };
}
