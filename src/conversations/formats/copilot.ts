import { z } from 'zod';
import { count, isoTime, numberIn } from '../fields.js';
import type { ConversationFormat, RequestUsage, ToolResult } from '../types.js';

const event = z.object({
  type: z.string(),
  id: z.string(),
  timestamp: isoTime,
  agentId: z.string().optional(),
  data: z.looseObject({ parentToolCallId: z.string().optional() }),
});
const sessionStart = z.object({
  sessionId: z.string(),
  context: z.object({ cwd: z.string(), headCommit: z.string().nullish() }).optional(),
});
const message = z.object({ content: z.string(), source: z.string().optional() });
const usageRecord = z.object({
  model: z.string().optional(),
  inputTokens: count,
  cacheReadTokens: count,
  outputTokens: count,
  finishReason: z.string().optional(),
});
const toolStart = z.object({ toolCallId: z.string(), toolName: z.string(), arguments: z.unknown().optional() });
const toolEnd = z.object({
  toolCallId: z.string(),
  success: z.boolean(),
  result: z.object({ content: z.string() }).optional(),
  error: z.object({ message: z.string(), code: z.string().optional() }).optional(),
});

const EXIT_NOTE = /\n?<(?:shellId: \S+ completed|exited) with exit code (\d+)>\s*$/;
const SHELL_ID = /<(?:command [^<>]*)?shellId: ([^\s>]+)[^<>]*>\s*$/;

export const copilotFormat: ConversationFormat = {
  agent: 'copilot',
  recognizes: (record) => 'data' in record && /^(session|user|assistant|tool)\./.test(String(record.type)),
  open(log) {
    /** This maps each shell to the call whose command is still running in it. */
    const running = new Map<string, string>();

    function readResult({ toolCallId: key, success, result, error }: z.infer<typeof toolEnd>, endedAt: number): void {
      if (!success) {
        const status = /denied|rejected/.test(error?.code ?? '') ? 'blocked' : 'error';
        return log.result(key, { endedAt, status, output: error?.message });
      }
      const content = result?.content ?? '';
      const end = content.slice(-500);
      const [shell, exit] = [SHELL_ID.exec(end)?.[1], numberIn(end, EXIT_NOTE)];
      const goesOn = shell !== undefined && exit === undefined;
      const outcome: ToolResult = goesOn ? {} : { endedAt, exit, output: content.replace(EXIT_NOTE, '') };
      log.result(key, { ...outcome, existed: content.startsWith('Created file') ? false : undefined });
      if (shell === undefined) return;
      // A later call that reads the shell tells how its command ended.
      const started = running.get(shell);
      if (goesOn) running.set(shell, started ?? key);
      else if (started && running.delete(shell)) log.result(started, outcome);
    }

    return (record) => {
      const { type, id, timestamp: time, agentId, data } = event.parse(record);
      const head = { id, time, subagent: agentId ?? data.parentToolCallId };
      switch (type) {
        case 'session.start': {
          const { sessionId, context } = sessionStart.parse(data);
          return void Object.assign(log.conversation, {
            id: sessionId,
            cwd: context?.cwd,
            commit: context?.headCommit ?? undefined,
          });
        }
        case 'system.message': {
          const parts = [...String(data.content).matchAll(/<custom_instruction>\n([^]*?)<\/custom_instruction>/g)];
          if (parts.length > 0)
            log.conversation.instructions ??= parts.map(([, text]) => ({ path: 'AGENTS.md', text: text! }));
          return log.add({ ...head, type: 'context', text: String(data.content), isSystemPrompt: true });
        }
        case 'user.message':
        case 'assistant.message': {
          const { content: text, source } = message.parse(data);
          if (typeof data.model === 'string' && !head.subagent) log.conversation.model = data.model;
          if (text !== '' && !source) log.add({ ...head, type: type === 'user.message' ? 'prompt' : 'reply', text });
          // This is the message as it was sent, to a subagent too, with what hooks have added.
          if (typeof data.transformedContent === 'string')
            log.add({ ...head, id: `${id}/sent`, type: 'context', text: data.transformedContent });
          return;
        }
        case 'session.usage_record': {
          const { model, finishReason, ...tokens } = usageRecord.parse(data.usage);
          return log.add({ ...head, type: 'request', usage: usageOf(tokens), model, isCut: finishReason === 'length' });
        }
        case 'session.compaction_complete': {
          const tokens = usageRecord.safeParse(data.compactionTokensUsed).data;
          return data.success === false
            ? undefined
            : log.add({ ...head, type: 'compaction', usage: tokens && usageOf(tokens) });
        }
        case 'subagent.started':
          log.conversation.subagentNames[agentId ?? String(data.toolCallId)] = String(data.agentName);
          return;
        case 'tool.execution_start': {
          const { toolCallId, toolName, arguments: input } = toolStart.parse(data);
          return log.call(toolCallId, head, toolName, input);
        }
        case 'tool.execution_complete':
          return readResult(toolEnd.parse(data), time);
      }
    };
  },
};

function usageOf(tokens: z.infer<typeof usageRecord>): RequestUsage {
  return { input: tokens.inputTokens, cached: tokens.cacheReadTokens, output: tokens.outputTokens };
}
