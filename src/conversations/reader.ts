import { posix } from 'node:path';
import { ZodError } from 'zod';
import { type Action, tailOf } from '../evidence/actions.js';
import { actionsOf } from './tools.js';
import type {
  Conversation,
  ConversationEvent,
  ConversationFormat,
  ConversationLog,
  EventHead,
  ToolResult,
} from './types.js';

/** A record that is well-formed, but that does not fit with the others. */
export class UnreadableRecord extends Error {}

/** Builds a conversation from the records of one file. A record that cannot be read becomes its `problem`. */
export class ConversationReader implements ConversationLog {
  readonly conversation: Conversation = { events: [], subagentNames: {} };
  private readonly calls = new Map<string, Action[]>();
  /** Calls of known tools that lack their argument. That is harmless only if the CLI rejected them too. */
  private readonly malformed = new Map<string, string>();
  /** By subagent: the size of its latest request. */
  private readonly contexts = new Map<string | undefined, number>();
  private readonly take: (record: Record<string, unknown>) => void;
  private records = 0;
  private isTorn = false;

  constructor(format: ConversationFormat) {
    this.take = format.open(this);
  }

  /** A CLI that is killed leaves half a last line, so a line that is not JSON is a problem only if another follows. */
  readLine(line: string): void {
    if (line.trim() === '') return;
    if (this.isTorn) this.conversation.problem ??= `record ${this.records} is not JSON`;
    let record: unknown;
    try {
      record = JSON.parse(line);
    } catch {
      this.records++;
      this.isTorn = true;
      return;
    }
    this.read(record);
  }

  read(record: unknown): void {
    this.records++;
    try {
      if (typeof record !== 'object' || record === null) throw new UnreadableRecord('it is not an object');
      this.take(record as Record<string, unknown>);
    } catch (error) {
      if (!(error instanceof ZodError || error instanceof UnreadableRecord)) throw error;
      const cause = error instanceof ZodError ? `unexpected ${error.issues[0]!.path.join('.')}` : error.message;
      this.conversation.problem ??= `record ${this.records} cannot be read: ${cause}`;
    }
  }

  finish(): Conversation {
    const [tool] = this.malformed.values();
    if (tool) this.conversation.problem ??= `a call of ${tool} has arguments of an unknown form`;
    return this.conversation;
  }

  add(event: ConversationEvent): void {
    if (event.type === 'request' && event.usage.input > 0) this.contexts.set(event.subagent, event.usage.input);
    this.conversation.events.push(event);
  }

  call(key: string, head: EventHead, tool: string, input: unknown, cwd?: string): void {
    const known = actionsOf(tool, input);
    if (!known) this.malformed.set(key, tool);
    const actions = known ?? [{ kind: 'tool', name: tool }];
    this.calls.set(key, actions);
    for (const [index, action] of actions.entries()) {
      Object.assign(action, { tool, startedAt: head.time, context: this.contexts.get(head.subagent) });
      if (cwd && action.kind === 'command') action.cwd = posix.resolve(cwd, action.cwd ?? '.');
      if (cwd && 'path' in action) action.path = posix.resolve(cwd, action.path);
      this.add({ ...head, id: `${head.id ?? key}/${index}`, type: 'action', action });
    }
  }

  result(key: string, { endedAt, status, exit, output }: ToolResult): void {
    const actions = this.calls.get(key);
    if (!actions) throw new UnreadableRecord('it is the result of a tool call that was not seen');
    if (status) this.malformed.delete(key);
    for (const action of actions) {
      action.endedAt ??= endedAt;
      action.status ??= status;
      if (action.kind !== 'command') continue;
      action.exit ??= exit;
      if (output !== undefined) action.output = tailOf((action.output ?? '') + output);
    }
  }

  hasCall(key: string): boolean {
    return this.calls.has(key);
  }
}

export function unreadableConversation(problem: string): Conversation {
  return { events: [], subagentNames: {}, problem };
}

export function readConversation(format: ConversationFormat, jsonLines: string): Conversation {
  const reader = new ConversationReader(format);
  for (const line of jsonLines.split('\n')) reader.readLine(line);
  return reader.finish();
}
