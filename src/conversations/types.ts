import type { Action } from '../evidence/actions.js';
import type { FileEdit, PatchedFile } from './edits.js';

/** This is what one agent CLI stored of one conversation, or of one subagent's part in it. */
export interface Conversation {
  /** This names the CLI that stored it, and is missing if no record was of a known format. */
  agent?: string;
  id?: string;
  /** This is set for a subagent's conversation. `parent` is the id of the conversation that started it. */
  subagent?: { id: string; parent?: string; name?: string };
  /** It started in this folder. */
  cwd?: string;
  /** This is the main agent's model, in versions that store no requests. */
  model?: string;
  /** This is the address of the repo's remote, if the CLI stores it. */
  remote?: string;
  /** This commit was checked out at the start, if the CLI stores that. */
  commit?: string;
  /** Gemini CLI names the folder by its SHA-256. */
  folderHash?: string;
  /** These are the instruction files as the agent got them at the start, if the CLI stores them. */
  instructions?: StoredInstructions[];
  events: ConversationEvent[];
  /** This maps the id of each subagent that it started to the subagent's kind. */
  subagentNames: Record<string, string>;
  /**
   * This says why some of it could not be read. Its actions are then incomplete, and prove nothing by their absence.
   */
  problem?: string;
}

export interface StoredInstructions {
  /** The path is absolute, or starts at the repo root. */
  path: string;
  text: string;
}

export type ConversationEvent = EventHead &
  (
    | { type: 'prompt' | 'reply'; text: string }
    /** `usage` is set if the request for the summary has no event of its own. */
    | { type: 'compaction'; usage?: RequestUsage }
    /** The CLI itself put this text before the model, such as a rule file, a hook's output or a summary. */
    | { type: 'context'; text: string; isSystemPrompt?: boolean }
    | { type: 'request'; usage: RequestUsage; model?: string; isCut?: boolean }
    | { type: 'action'; action: Action; edit?: FileEdit }
  );

export interface EventHead {
  /** The id stays the same when a resume or a fork copies the event into another file. */
  id?: string;
  /** This is in milliseconds since 1970. */
  time: number;
  /** This is the subagent's id, if its events are stored in its parent's file. */
  subagent?: string;
}

/** `input` includes `cached`. */
export interface RequestUsage {
  input: number;
  cached: number;
  output: number;
  cost?: number;
}

/** A format describes how one agent CLI stores its conversations as JSON records. */
export interface ConversationFormat {
  agent: string;
  /** Tells whether a record can only be of this format. */
  recognizes(record: Record<string, unknown>): boolean;
  /** Returns a function that takes one file's records in order. It throws on a record that it cannot read. */
  open(log: ConversationLog): (record: Record<string, unknown>) => void;
}

/** A format's reader reports the contents of each record to this log. */
export interface ConversationLog {
  readonly conversation: Conversation;
  add(event: ConversationEvent): void;
  /** The call's result will refer to it by `key`. */
  call(key: string, head: EventHead, tool: string, input: unknown, cwd?: string): void;
  /** Records edits that the CLI reports itself, without a call that shows them. */
  patch(key: string, head: EventHead, files: PatchedFile[]): void;
  result(key: string, result: ToolResult): void;
  hasCall(key: string): boolean;
}

export interface ToolResult {
  /** This is missing while a command goes on in the background. */
  endedAt?: number;
  status?: Action['status'];
  exit?: number;
  output?: string;
  /** For an edit, these say whether the file existed before, and what it held. */
  existed?: boolean;
  original?: string;
}
