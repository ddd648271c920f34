import type { Action } from '../evidence/actions.js';
import type { FileEdit, PatchedFile } from './edits.js';

/** What one agent CLI stored of one conversation, or of one subagent's part in it. */
export interface Conversation {
  /** The CLI that stored it. Missing where no record was of a known format. */
  agent?: string;
  id?: string;
  /** Set for a subagent's conversation. `parent` is the id of the conversation that started it. */
  subagent?: { id: string; parent?: string; name?: string };
  /** The folder that it started in. */
  cwd?: string;
  /** The main agent's model, in versions that store no requests. */
  model?: string;
  /** The address of the repo's remote, where the CLI notes it. */
  remote?: string;
  /** Gemini CLI names the folder by its SHA-256. */
  folderHash?: string;
  /** The instruction files as the agent got them at the start, where the CLI stores them. */
  instructions?: StoredInstructions[];
  events: ConversationEvent[];
  /** The kinds of subagent that it started, by their ids. */
  subagentNames: Record<string, string>;
  /** Why some of it could not be read. Its actions are then incomplete, and prove nothing by their absence. */
  problem?: string;
}

export interface StoredInstructions {
  /** Absolute, or from the repo's root. */
  path: string;
  text: string;
}

export type ConversationEvent = EventHead &
  (
    | { type: 'prompt' | 'reply'; text: string }
    | { type: 'compaction' }
    | { type: 'request'; usage: RequestUsage; model?: string; isCut?: boolean }
    | { type: 'action'; action: Action; edit?: FileEdit }
  );

export interface EventHead {
  /** Stays the same where a resume or a fork copies the event into another file. */
  id?: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The id of the subagent, where its events stand in its parent's file. */
  subagent?: string;
}

/** `input` includes `cached`. */
export interface RequestUsage {
  input: number;
  cached: number;
  output: number;
  cost?: number;
}

/** How one agent CLI stores its conversations as JSON records. */
export interface ConversationFormat {
  agent: string;
  /** Whether a record could be of no other format. */
  recognizes(record: Record<string, unknown>): boolean;
  /** Returns a function that takes one file's records in order. It throws on a record that it cannot read. */
  open(log: ConversationLog): (record: Record<string, unknown>) => void;
}

/** What a format's reader tells of each record. */
export interface ConversationLog {
  readonly conversation: Conversation;
  add(event: ConversationEvent): void;
  /** `key` is what the call's result will name. */
  call(key: string, head: EventHead, tool: string, input: unknown, cwd?: string): void;
  /** Edits that the CLI reports itself, with no call that shows them. */
  patch(key: string, head: EventHead, files: PatchedFile[]): void;
  result(key: string, result: ToolResult): void;
  hasCall(key: string): boolean;
}

export interface ToolResult {
  /** Missing while a command goes on in the background. */
  endedAt?: number;
  status?: Action['status'];
  exit?: number;
  output?: string;
  /** Of an edit: whether the file was there before, and what it held. */
  existed?: boolean;
  original?: string;
}
