import { z } from 'zod';
import { type PatchedFile, replacementsIn } from '../edits.js';
import { count, isoTime, numberIn, parseJson, text } from '../fields.js';
import { UnreadableRecord } from '../reader.js';
import type { ConversationFormat, ConversationLog, EventHead, RequestUsage, ToolResult } from '../types.js';

const line = z.object({
  timestamp: isoTime,
  type: z.string(),
  payload: z.looseObject({ type: z.string().optional() }),
});
const sessionMeta = z.object({
  id: z.string(),
  cwd: z.string().optional(),
  git: z.object({ repository_url: z.string().nullish(), commit_hash: z.string().nullish() }).nullish(),
  parent_thread_id: z.string().nullish(),
  agent_role: z.string().nullish(),
  source: z.unknown().optional(),
});
const tokens = z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count });
const tokenCount = z.object({ info: z.object({ last_token_usage: tokens, total_token_usage: tokens }).nullish() });
const toolCall = z
  .object({
    call_id: z.string(),
    name: z.string(),
    arguments: z.string().optional(),
    input: z.string().optional(),
  })
  .refine((call) => (call.arguments ?? call.input) !== undefined, { path: ['arguments'] });
const toolOutput = z.object({ call_id: z.string(), output: text });
const completed = z.object({
  item: z.looseObject({ type: z.string(), id: z.string() }),
  started_at_ms: z.number().optional(),
  completed_at_ms: z.number().optional(),
});
const execution = z.object({
  command: z.array(z.string()),
  cwd: z.string(),
  status: z.string(),
  exit_code: z.number().nullish(),
  aggregated_output: z.string().nullish(),
});
const change = z.object({
  type: z.string(),
  content: z.string().optional(),
  unified_diff: z.string().optional(),
  move_path: z.string().nullish(),
});
const fileChange = z.object({ changes: z.record(z.string(), change), status: z.string() });

type Payload = z.infer<typeof line>['payload'];

const REFUSAL = /blocked by \w+ hook|` rejected: |rejected by user|patch rejected/;
const CMD_LITERAL = /\bcmd"?\s*:\s*("(?:[^"\\]|\\.)*")/g;

export const codexFormat: ConversationFormat = {
  agent: 'codex',
  recognizes: (record) =>
    'timestamp' in record && ('payload' in record || ('id' in record && 'instructions' in record)),
  open(log) {
    const reader = new CodexReader(log);
    const upgrade = upgrader();
    return (record) => ('payload' in record ? reader.read(record) : upgrade(record).forEach((one) => reader.read(one)));
  },
};

/** Older versions store each tool call. Newer ones store a script that calls tools, and an item for each that ran. */
class CodexReader {
  private cwd?: string;
  private model?: string;
  private lastRequest?: string;
  private turnId?: unknown;
  private compactions = 0;
  /** No count has followed this request yet. None ever does if the provider compacts on its own side. */
  private uncounted?: z.infer<typeof tokens>;
  /** Messages have no ids, and a fork gives them new times. So they are told apart by their place and their text. */
  private messages = 0;
  /** This tracks the running script: when its last step ended, and which of its commands have not ended yet. */
  private script?: { key: string; time: number; pending: string[] };
  /** An item has given the result of these calls, and an item says more than the tool's output does. */
  private readonly settled = new Set<string>();
  /** This maps the id of each running command to the call that started it. */
  private readonly processes = new Map<number, string>();
  /** This maps each call that waits for a running command to the call that started the command. */
  private readonly polls = new Map<string, string>();
  /** These are the direct calls of `apply_patch`, whose edits are known before their item comes. */
  private readonly patches = new Set<string>();

  constructor(private readonly log: ConversationLog) {}

  read(record: Record<string, unknown>): void {
    const { timestamp: time, type, payload } = line.parse(record);
    switch (type === 'event_msg' || type === 'response_item' ? `${type}/${payload.type}` : type) {
      case 'session_meta':
        return this.identify(sessionMeta.parse(payload));
      case 'turn_context':
        this.turnId = payload.turn_id;
        ({ cwd: this.cwd, model: this.model } = z.object({ cwd: z.string(), model: z.string() }).parse(payload));
        return;
      case 'token_usage_record':
        this.uncounted = tokens.safeParse(payload.usage).data;
        return;
      case 'compacted': {
        const id = `compaction/${this.messages}/${String(this.turnId)}/${this.compactions++}`;
        return this.log.add({ type: 'compaction', id, time, usage: this.uncounted && usageOf(this.uncounted) });
      }
      case 'event_msg/user_message':
        return this.say('prompt', text.parse(payload.message), time);
      case 'event_msg/agent_message':
        return this.say('reply', text.parse(payload.message), time);
      case 'response_item/message':
        return payload.role === 'user' ? this.readContext(payload.content) : undefined;
      case 'event_msg/token_count':
        return this.readUsage(payload, time);
      case 'event_msg/item_completed':
        return this.readItem(payload, time);
      case 'response_item/function_call':
      case 'response_item/custom_tool_call':
        return this.readCall(toolCall.parse(payload), time);
      case 'response_item/function_call_output':
      case 'response_item/custom_tool_call_output':
        return this.readOutput(toolOutput.parse(payload), time);
    }
  }

  /** A fork repeats its parent's header after its own. */
  private identify({ id, cwd, git, parent_thread_id, agent_role, source }: z.infer<typeof sessionMeta>): void {
    const { conversation } = this.log;
    if (conversation.id !== undefined) return;
    this.cwd = cwd;
    Object.assign(conversation, {
      id,
      cwd,
      remote: git?.repository_url ?? undefined,
      commit: git?.commit_hash ?? undefined,
    });
    const parent = parent_thread_id ?? /"parent_thread_id":"(.+?)"/.exec(JSON.stringify(source ?? null))?.[1];
    if (parent) conversation.subagent = { id, parent, name: agent_role ?? undefined };
  }

  private say(type: 'prompt' | 'reply', said: string, time: number): void {
    this.log.add({ type, id: `${this.messages++}/${said.slice(0, 80)}`, time, text: said });
  }

  /** Codex sends the instruction files and the folder as messages of the user's, before the first real one. */
  private readContext(content: unknown): void {
    if (this.messages > 0) return;
    const { conversation } = this.log;
    const sent = text.parse(content);
    this.cwd ??= conversation.cwd = /<cwd>(.+)<\/cwd>|Current working directory: (.+)/.exec(sent)?.slice(1).join('');
    const instructions = /<(INSTRUCTIONS|user_instructions)>([^]*)<\/\1>/.exec(sent)?.[2];
    if (instructions !== undefined) conversation.instructions ??= [{ path: 'AGENTS.md', text: instructions }];
  }

  /** A fork keeps the ids of turns and of calls. */
  private headOf(key: string, time: number): EventHead {
    return { id: `${String(this.turnId)}/${key}`, time };
  }

  private readUsage(payload: Payload, time: number): void {
    const { info } = tokenCount.parse(payload);
    if (!info) return;
    // The same count is stored again whenever the rate limits change.
    const id = JSON.stringify(info);
    if (id === this.lastRequest) return;
    this.lastRequest = id;
    this.uncounted = undefined;
    this.log.add({ type: 'request', id, time, usage: usageOf(info.last_token_usage), model: this.model });
  }

  private readCall({ call_id: key, name, arguments: json, input }: z.infer<typeof toolCall>, time: number): void {
    if (name === 'exec' && input !== undefined) {
      const pending = [...input.matchAll(CMD_LITERAL)].flatMap(([, literal]) => parseJson<string>(literal!) ?? []);
      this.script = { key, time, pending };
    }
    const args = input ?? parseJson<{ session_id?: number }>(json ?? '');
    const polled = name === 'write_stdin' && typeof args === 'object' && this.processes.get(args?.session_id ?? NaN);
    if (polled) this.polls.set(key, polled);
    if (name === 'apply_patch') this.patches.add(key);
    this.log.call(key, this.headOf(key, time), name, args, this.cwd);
  }

  private readOutput({ call_id: key, output }: z.infer<typeof toolOutput>, endedAt: number): void {
    if (key === this.script?.key) return this.endScript(output, endedAt);
    const started = this.polls.get(key) ?? key;
    const process = numberIn(output.slice(0, 200), /^Process running with session ID (\d+)/m);
    if (process !== undefined) this.processes.set(process, started);
    if (!this.settled.has(started))
      this.log.result(started, resultOf(output, process === undefined ? endedAt : undefined));
  }

  /** A command that was refused has no item, so its text has to come from the script. */
  private endScript(output: string, endedAt: number): void {
    const { key, time, pending } = this.script!;
    this.script = undefined;
    this.log.result(key, { endedAt });
    const refusal = /^Script error:\n([^]*)/m.exec(output)?.[1] ?? '';
    if (!REFUSAL.test(refusal)) return;
    const command = pending.find((candidate) => refusal.includes(candidate)) ?? pending[0];
    if (command === undefined) {
      if (/Command blocked|` rejected: /.test(refusal))
        throw new UnreadableRecord('it does not say which command was refused');
      return this.log.result(key, { status: 'blocked' });
    }
    this.log.call(`${key}/refused`, this.headOf(`${key}/refused`, time), 'exec_command', { command }, this.cwd);
    this.log.result(`${key}/refused`, { endedAt, status: 'blocked', output: refusal });
  }

  private readItem(payload: Payload, now: number): void {
    const { item, started_at_ms: noted = now, completed_at_ms: endedAt = now } = completed.parse(payload);
    // Codex notes the start of a quick command only once it has ended, and by then it may have changed files.
    const time = Math.min(noted, this.script?.time ?? noted);
    if (this.script) this.script.time = Math.max(this.script.time, endedAt);
    const { id } = item;
    if (item.type === 'UserMessage' || item.type === 'AgentMessage') {
      this.log.add({
        type: item.type === 'UserMessage' ? 'prompt' : 'reply',
        id,
        time,
        text: text.parse(item.content),
      });
    } else if (item.type === 'CommandExecution') {
      const { command, cwd, status, exit_code, aggregated_output } = execution.parse(item);
      if (!this.log.hasCall(id)) this.log.call(id, this.headOf(id, time), 'exec_command', { command }, folderOf(cwd));
      if (this.script) this.script.pending = this.script.pending.filter((named) => named !== command.at(-1));
      // Codex gives -1 for a command that it ended itself.
      const exit = exit_code == null || exit_code < 0 ? undefined : exit_code;
      this.settle(id, {
        endedAt,
        exit,
        output: aggregated_output ?? '',
        status: status === 'declined' ? 'blocked' : undefined,
      });
    } else if (item.type === 'FileChange') {
      const { changes, status } = fileChange.parse(item);
      const key = `${id}/changes`;
      if (this.patches.has(id)) return;
      this.log.patch(key, this.headOf(key, time), Object.entries(changes).map(patchedFileOf));
      this.settle(key, {
        endedAt,
        status: status === 'completed' ? undefined : status === 'declined' ? 'blocked' : 'error',
      });
    } else if (item.type === 'McpToolCall' && !this.log.hasCall(id)) {
      const { server, tool } = z.object({ server: z.string(), tool: z.string() }).parse(item);
      this.log.call(id, this.headOf(id, time), `mcp__${server}__${tool}`, undefined);
    }
  }

  private settle(key: string, result: ToolResult): void {
    this.settled.add(key);
    this.log.result(key, result);
  }
}

function usageOf(counts: z.infer<typeof tokens>): RequestUsage {
  return { input: counts.input_tokens, cached: counts.cached_input_tokens, output: counts.output_tokens };
}

function patchedFileOf([path, { type, content, unified_diff, move_path }]: [
  string,
  z.infer<typeof change>,
]): PatchedFile {
  if (type !== 'update') return { path, edit: type === 'add' ? { change: 'added', content } : { change: 'deleted' } };
  const replacements =
    unified_diff === undefined ? undefined : replacementsIn(unified_diff.replace(/^[^]*?(?=^@@)/m, ''));
  return {
    path: move_path ?? path,
    edit: { change: 'modified', replacements, movedFrom: move_path ? path : undefined },
  };
}

/** The earliest versions stored a header and then bare items, without times. This gives them today's form. */
function upgrader(): (record: Record<string, unknown>) => Record<string, unknown>[] {
  let time: number | undefined;
  return (payload) => {
    if ('record_type' in payload) return [];
    // A later record that has a time but no payload is damaged, and the reader will say so.
    if ('timestamp' in payload && !('instructions' in payload)) return [payload];
    const isHeader = time === undefined;
    time = (time ?? isoTime.parse(payload.timestamp)) + 2;
    const timestamp = new Date(time).toISOString();
    const message = payload.type === 'message' ? text.parse(payload.content) : '<';
    const said = { type: payload.role === 'user' ? 'user_message' : 'agent_message', message };
    if (!message.startsWith('<')) return [{ timestamp, type: 'event_msg', payload: said }];
    return [{ timestamp, type: isHeader ? 'session_meta' : 'response_item', payload }];
  };
}

/** Reads the header that Codex puts before a tool's output, or the JSON that its oldest versions put around it. */
function resultOf(whole: string, endedAt: number | undefined): ToolResult {
  const wrapped =
    whole.startsWith('{"output"') && parseJson<{ output: string; metadata?: { exit_code?: number } }>(whole);
  if (wrapped) return { endedAt, output: wrapped.output, exit: wrapped.metadata?.exit_code };
  const header = /^(?:.*\n){1,6}?Output:\n?/.exec(whole)?.[0];
  if (header === undefined) {
    const isError = /^(\w+ (verification )?failed|failed to parse|unsupported call|aborted by user)/.test(whole);
    return { endedAt, output: whole, status: REFUSAL.test(whole) ? 'blocked' : isError ? 'error' : undefined };
  }
  const exit = numberIn(header, /^(?:Process exited with code|Exit code:) (\d+)/m);
  return { endedAt, exit, output: whole.slice(header.length) };
}

function folderOf(cwd: string): string {
  return URL.canParse(cwd) ? decodeURIComponent(new URL(cwd).pathname) : cwd;
}
