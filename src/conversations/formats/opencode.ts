import { z } from 'zod';
import { count } from '../fields.js';
import type { ConversationFormat, ToolResult } from '../types.js';

const session = z.object({
  id: z.string(),
  directory: z.string(),
  parent_id: z.string().nullish(),
  agent: z.string().nullish(),
});
const row = z.object({ id: z.string(), time_created: z.number(), data: z.looseObject({}) });
const message = z.object({
  role: z.string(),
  providerID: z.string().optional(),
  modelID: z.string().optional(),
  cost: z.number().optional(),
  summary: z.unknown().optional(),
  tokens: z
    .object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) })
    .optional(),
});
const textPart = z.object({ text: z.string(), synthetic: z.boolean().optional() });
const toolPart = z.object({
  tool: z.string(),
  state: z.object({
    status: z.enum(['pending', 'running', 'completed', 'error']),
    input: z.unknown(),
    output: z.string().optional(),
    error: z.string().optional(),
    metadata: z.object({ exit: z.number().nullish(), exists: z.boolean().optional() }).optional(),
    time: z.object({ start: z.number(), end: z.number().optional() }).optional(),
  }),
});
const info = z.looseObject({
  id: z.string(),
  parentID: z.string().optional(),
  time: z.object({ created: z.number() }),
});
const exported = z.object({ info, messages: z.array(z.object({ info, parts: z.array(z.looseObject({})) })) });

/** Its records are rows of OpenCode's database, each with the name of its `table`. A message precedes its parts. */
export const openCodeFormat: ConversationFormat = {
  agent: 'opencode',
  recognizes: (record) => 'info' in record && 'messages' in record,
  open(log) {
    let current: z.infer<typeof message> | undefined;
    return function read(record): void {
      if (!('table' in record)) return rowsOf(exported.parse(record)).forEach(read);
      if (record.table === 'session') {
        const { id, directory: cwd, parent_id: parent, agent } = session.parse(record);
        return void Object.assign(
          log.conversation,
          { id, cwd },
          parent && { subagent: { id, parent, name: agent ?? undefined } },
        );
      }
      const { id, time_created: time, data } = row.parse(record);
      if (record.table === 'message') {
        current = message.parse(data);
        const { tokens, cost, providerID, modelID } = current;
        if (!tokens) return;
        const input = tokens.input + tokens.cache.read + tokens.cache.write;
        // A model without a price costs 0.
        const usage = {
          input,
          cached: tokens.cache.read,
          output: tokens.output + tokens.reasoning,
          cost: cost || undefined,
        };
        return log.add({ type: 'request', id, time, usage, model: `${providerID}/${modelID}` });
      }
      const type = z.string().parse(data.type);
      if (type === 'compaction') log.add({ type: 'compaction', id, time });
      if (type === 'text' && current?.summary !== true) {
        const { text, synthetic } = textPart.parse(data);
        if (!synthetic) log.add({ type: current?.role === 'user' ? 'prompt' : 'reply', id, time, text });
      }
      if (type !== 'tool') return;
      const { tool, state } = toolPart.parse(data);
      if (state.status === 'pending') return;
      // A fork copies rows under new ids, but keeps the times of their tool calls.
      const head = { id: `${String(data.callID)}/${state.time?.start}`, time: state.time?.start ?? time };
      log.call(id, head, tool, state.input, log.conversation.cwd);
      log.result(id, resultOf(tool, state));
    };
  },
};

/** Turns a document from `opencode export` back into database rows. */
function rowsOf({ info: session, messages }: z.infer<typeof exported>): Record<string, unknown>[] {
  return [
    { ...session, table: 'session', parent_id: session.parentID },
    ...messages.flatMap(({ info: message, parts }) => [
      { table: 'message', id: message.id, time_created: message.time.created, data: message },
      ...parts.map((data) => ({ table: 'part', id: data.id, time_created: message.time.created, data })),
    ]),
  ];
}

function resultOf(
  tool: string,
  { status, output, error = '', metadata, time }: z.infer<typeof toolPart>['state'],
): ToolResult {
  if (status !== 'error')
    return { endedAt: time?.end, output, exit: metadata?.exit ?? undefined, existed: metadata?.exists };
  // A plugin refuses a call by throwing any error it likes. A command that really ran ends in an error only if aborted.
  const isRefused =
    /rejected permission|specified a rule/.test(error) || (tool === 'bash' && !/abort|invalid arguments/i.test(error));
  return { endedAt: time?.end, output: error, status: isRefused ? 'blocked' : 'error' };
}
