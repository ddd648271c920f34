import { z } from 'zod';
import { count, isoTime, numberIn, text } from '../fields.js';
import type { ConversationFormat, ConversationLog, EventHead, ToolResult } from '../types.js';

const block = z.looseObject({ type: z.string() });
const usage = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
});
const head = { uuid: z.string(), timestamp: isoTime, cwd: z.string().optional() };
const assistant = z.object({
  ...head,
  message: z.object({ id: z.string(), model: z.string(), content: z.array(block), usage }),
});
const user = z.object({ ...head, message: z.object({ content: z.union([z.string(), z.array(block)]) }) });
const toolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown() });
const toolResult = z.object({ tool_use_id: z.string(), content: text.default(''), is_error: z.boolean().optional() });
const progress = z.object({ agentId: z.string(), message: z.looseObject({}) });
const instructions = z.object({ files: z.array(z.object({ path: z.string(), content: z.string() })) });

/** Claude Code stores these details beside a tool's result. */
interface ResultDetails {
  agentId?: string;
  backgroundTaskId?: string;
  taskId?: string;
  interrupted?: boolean;
  /** This is set if a command exited with 1 and that is no error, as when grep finds nothing. */
  returnCodeInterpretation?: string;
  /** This is the file before an edit. It is null if the file is new or large. */
  originalFile?: unknown;
}

const REFUSAL = /^(PreToolUse:|Permission (to use|for this)|The user doesn't want|Claude requested permissions)/;
/** Claude Code writes these messages in the user's name. */
const NOT_TYPED = /^\s*(<(task-notification|local-command-\w+|bash-\w+|system-reminder)>|\[Request interrupted)/;
/** A built-in command such as /clear starts with this tag. Only its arguments can be a request. */
const BUILT_IN_COMMAND = /^\s*<command-name>(\/\w+)<[^]*<command-args>([^]*)<\/command-args>\s*$/;

/** These attachments may hold a rule. */
const CONTEXT = /^(instructions|nested_memory|hook_additional_context|hook_success|prompt_snapshot)$/;

export const claudeFormat: ConversationFormat = {
  agent: 'claude',
  recognizes: (record) =>
    'type' in record && ['sessionId', 'parentUuid', 'leafUuid', 'snapshot'].some((key) => key in record),
  open(log) {
    const reader = new ClaudeReader(log);
    return (record) => reader.read(record);
  },
};

class ClaudeReader {
  /** Each block of a message is a record of its own, and repeats the message's usage. */
  private readonly messageIds = new Set<string>();
  /** This maps each tool call to the kind of subagent that it asked for. */
  private readonly delegations = new Map<string, string>();

  constructor(private readonly log: ConversationLog) {}

  read(record: Record<string, unknown>, subagent?: string): void {
    const { type, subtype, data, attachment } = record;
    if (type === 'assistant' || type === 'user') this.identify(record);
    // The oldest versions mix a subagent's records with its parent's, and give it no id.
    if (record.isSidechain === true && !this.log.conversation.subagent) subagent ??= 'sidechain';
    if (type === 'assistant') this.readAssistant(record, subagent);
    else if (type === 'user') this.readUser(record, subagent);
    else if (type === 'system' && subtype === 'compact_boundary') {
      const { uuid, timestamp } = z.object(head).parse(record);
      this.log.add({ type: 'compaction', id: uuid, time: timestamp });
    } else if (type === 'progress' && (data as { type?: string } | undefined)?.type === 'agent_progress') {
      // Older versions also keep a subagent's messages in its parent's file.
      const { agentId, message } = progress.parse(data);
      this.read({ cwd: record.cwd, timestamp: record.timestamp, ...message }, agentId);
    } else if (type === 'attachment') {
      const { prompt, type: kind } = (attachment ?? {}) as { prompt?: unknown; type?: unknown };
      if (kind === 'instructions') this.readInstructions(attachment);
      if (CONTEXT.test(String(kind))) this.readContext(record, subagent);
      if (typeof prompt === 'string') this.readNotification(prompt, isoTime.parse(record.timestamp));
    }
  }

  private identify({ sessionId, cwd, isSidechain, agentId }: Record<string, unknown>): void {
    const { conversation } = this.log;
    if (conversation.id !== undefined || typeof sessionId !== 'string') return;
    conversation.id = sessionId;
    conversation.cwd = typeof cwd === 'string' ? cwd : undefined;
    if (isSidechain && typeof agentId === 'string') conversation.subagent = { id: agentId, parent: sessionId };
  }

  private readInstructions(attachment: unknown): void {
    const files = instructions.safeParse(attachment).data?.files;
    this.log.conversation.instructions ??= files?.map(({ path, content }) => ({ path, text: content }));
  }

  private readContext(record: Record<string, unknown>, subagent?: string): void {
    const at = z.object(head).safeParse(record).data;
    const { files, content, systemPrompt } = record.attachment as Record<string, unknown>;
    const given = systemPrompt ?? files ?? content;
    if (!at || !given) return;
    const event = { id: at.uuid, time: at.timestamp, subagent, isSystemPrompt: systemPrompt !== undefined };
    this.log.add({ ...event, type: 'context', text: stringsIn(given).join('\n') });
  }

  private readAssistant(record: Record<string, unknown>, subagent?: string): void {
    // The CLI words its own errors as messages from this model.
    if ((record.message as { model?: string } | undefined)?.model === '<synthetic>') return;
    const { uuid, timestamp: time, cwd, message } = assistant.parse(record);
    if (!this.messageIds.has(message.id)) {
      this.messageIds.add(message.id);
      const { input_tokens, cache_read_input_tokens: cached, cache_creation_input_tokens } = message.usage;
      const tokens = { input: input_tokens + cached + cache_creation_input_tokens, cached };
      const usage = { ...tokens, output: message.usage.output_tokens };
      this.log.add({ type: 'request', id: message.id, time, subagent, usage, model: message.model });
    }
    for (const part of message.content) {
      if (part.type === 'text') this.log.add({ type: 'reply', id: uuid, time, subagent, text: text.parse(part.text) });
      if (part.type !== 'tool_use') continue;
      const { id, name, input } = toolUse.parse(part);
      if (this.log.hasCall(id)) continue;
      this.log.call(id, { id: `${id}/${time}`, time, subagent }, name, input, cwd);
      const kind = (input as { subagent_type?: unknown } | null)?.subagent_type;
      if (typeof kind === 'string') this.delegations.set(id, kind);
    }
  }

  private readUser(record: Record<string, unknown>, subagent?: string): void {
    const { uuid, timestamp: time, message } = user.parse(record);
    const results =
      typeof message.content === 'string' ? [] : message.content.filter(({ type }) => type === 'tool_result');
    for (const part of results) this.readResult(toolResult.parse(part), record, time);
    if (results.length === 0) this.readMessage(text.parse(message.content), record, { id: uuid, time, subagent });
  }

  private readMessage(typed: string, { isMeta, isCompactSummary }: Record<string, unknown>, at: EventHead): void {
    this.readNotification(typed, at.time);
    if (isMeta || isCompactSummary) this.log.add({ ...at, type: 'context', text: typed });
    else if (!NOT_TYPED.test(typed)) this.readPrompt(typed, at);
  }

  private readPrompt(typed: string, at: EventHead): void {
    const [, command, request] = BUILT_IN_COMMAND.exec(typed) ?? [];
    if (!command) this.log.add({ ...at, type: 'prompt', text: typed });
    else if (request) this.log.add({ ...at, type: 'prompt', text: `${command} ${request}` });
  }

  private readResult(result: z.infer<typeof toolResult>, record: Record<string, unknown>, endedAt: number): void {
    const { tool_use_id: id, content: output, is_error } = result;
    const details = (record.toolUseResult ?? {}) as ResultDetails;
    const kind = this.delegations.get(id);
    if (details.agentId && kind) this.log.conversation.subagentNames[details.agentId] = kind;
    this.log.result(
      id,
      is_error ? failureOf(output, !!record.toolDenialKind, endedAt) : successOf(output, details, endedAt),
    );
  }

  /** A command that ran in the background reports its end in a later message. */
  private readNotification(message: string, endedAt: number): void {
    const id = /^<task-notification>[^]*?<tool-use-id>(.*?)</.exec(message)?.[1];
    if (id === undefined || !this.log.hasCall(id) || !message.includes('<status>')) return;
    this.log.result(id, { endedAt, exit: numberIn(message, /<summary>.*exit code (\d+)\)?<\/summary>/) });
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function failureOf(output: string, isDenied: boolean, endedAt: number): ToolResult {
  const exit = numberIn(output, /^Exit code (\d+)/);
  if (exit !== undefined) return { endedAt, exit, output: output.replace(/^.*\n?/, '') };
  return { endedAt, output, status: isDenied || REFUSAL.test(output) ? 'blocked' : 'error' };
}

function successOf(output: string, details: ResultDetails, endedAt: number): ToolResult {
  const goesOn = details.backgroundTaskId ?? details.taskId ?? output.startsWith('Command running in background');
  if (goesOn) return {};
  const { interrupted, returnCodeInterpretation, originalFile } = details;
  const exit = interrupted ? undefined : returnCodeInterpretation ? 1 : 0;
  const existed = output.startsWith('File created') ? false : output.startsWith('The file ') || undefined;
  return { endedAt, output, exit, existed, original: typeof originalFile === 'string' ? originalFile : undefined };
}
