import { posix } from 'node:path';
import { ZodError } from 'zod';
import { tailOf } from '../evidence/actions.js';
import type { FileEdit, PatchedFile } from './edits.js';
import { actionsOf, editsOf, type ToolUse } from './tools.js';
import type {
  Conversation,
  ConversationEvent,
  ConversationFormat,
  ConversationLog,
  EventHead,
  ToolResult,
} from './types.js';

/** This is thrown for a record that is well-formed, but that does not fit with the others. */
export class UnreadableRecord extends Error {}

/** Builds a conversation from the records of one file. A record that cannot be read becomes its `problem`. */
export class ConversationReader implements ConversationLog {
  readonly conversation: Conversation = { events: [], subagentNames: {} };
  private readonly calls = new Map<string, ToolUse[]>();
  /** This maps each path to the latest edit that knows what the file held before. */
  private readonly originals = new Map<string, FileEdit>();
  /** These calls of known tools lack their argument. That is harmless only if the CLI rejected them too. */
  private readonly malformed = new Map<string, string>();
  /** This maps each subagent to the size of its latest request. */
  private readonly contexts = new Map<string | undefined, number>();
  private readonly formats: ConversationFormat[];
  private take?: (record: Record<string, unknown>) => void;
  private records = 0;
  private isTorn = false;

  /** The reader uses the first of the formats that recognizes a record. */
  constructor(...formats: ConversationFormat[]) {
    this.formats = formats;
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
      const fields = record as Record<string, unknown>;
      (this.take ??= this.open(fields))?.(fields);
    } catch (error) {
      if (!(error instanceof ZodError || error instanceof UnreadableRecord)) throw error;
      const cause = error instanceof ZodError ? `unexpected ${error.issues[0]!.path.join('.')}` : error.message;
      this.conversation.problem ??= `record ${this.records} cannot be read: ${cause}`;
    }
  }

  skip(reason: string): void {
    this.conversation.problem ??= `record ${++this.records} ${reason}`;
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
    this.record(key, head, tool, known ?? [{ action: { kind: 'tool', name: tool } }], cwd);
  }

  patch(key: string, head: EventHead, files: PatchedFile[]): void {
    this.record(key, head, 'apply_patch', editsOf(files));
  }

  result(key: string, result: ToolResult): void {
    const { endedAt, status, exit, output } = result;
    const uses = this.calls.get(key);
    if (!uses) throw new UnreadableRecord('it is the result of a tool call that was not seen');
    if (status) this.malformed.delete(key);
    for (const { action, edit } of uses) {
      action.endedAt ??= endedAt;
      action.status ??= status;
      if (edit && action.kind === 'edit' && !status) this.completeEdit(action.path, edit, result);
      if (action.kind !== 'command') continue;
      action.exit ??= exit;
      if (output !== undefined) action.output = tailOf((action.output ?? '') + output);
    }
  }

  hasCall(key: string): boolean {
    return this.calls.has(key);
  }

  private open(record: Record<string, unknown>): ConversationReader['take'] {
    const format = this.formats.length === 1 ? this.formats[0] : this.formats.find((one) => one.recognizes(record));
    this.conversation.agent = format?.agent;
    return format?.open(this);
  }

  private record(key: string, head: EventHead, tool: string, uses: ToolUse[], cwd?: string): void {
    this.calls.set(key, uses);
    for (const [index, { action, edit }] of uses.entries()) {
      action.tool = tool;
      action.startedAt = head.time;
      action.context = this.contexts.get(head.subagent);
      if (cwd && action.kind === 'command') action.cwd = posix.resolve(cwd, action.cwd ?? '.');
      if (cwd && 'path' in action) action.path = posix.resolve(cwd, action.path);
      const { id = key, time, subagent } = head;
      this.add({ type: 'action', id: `${id}/${index}`, time, subagent, action, edit });
    }
  }

  /** A long conversation edits one file many times, so only the latest copy of that file stays in memory. */
  private completeEdit(path: string, edit: FileEdit, { existed, original }: ToolResult): void {
    if (existed !== undefined) edit.change ??= existed ? 'modified' : 'added';
    if (original === undefined || edit.change === 'added') return;
    const earlier = this.originals.get(path);
    if (earlier?.replacements) earlier.original = undefined;
    this.originals.set(path, Object.assign(edit, { original }));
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
