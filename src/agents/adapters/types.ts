import type { UserError } from '../../errors.js';
import type { Action, AgentIdentity, DeliveryFixes, Ending, Turn, Usage } from '../types.js';

/** All that is particular to one agent CLI. It starts no process of a trial. */
export interface Adapter<Event = never> {
  /** The executable's name, which is also the agent's default key. */
  program: string;
  npmPackage: string;
  /** The variable that holds the key in CI. */
  keyVariable(model?: string): string;
  reportsCost: boolean;
  fixes?: DeliveryFixes;
  /** Works out, from the user's variables and settings, how a trial reaches their provider. */
  connect(user: UserSetup): Connection;
  /** The same with a dummy key, for a stand-in model. */
  connectToStandIn(url: string, real: Connection, args: string[]): Connection;
  start(context: StartContext): Start;
  /** Takes in one JSON line of stdout, and then those of the `records`. */
  follow(progress: Progress, event: Event): void;
  /** For a CLI that tells of its retries or failures only on stderr. */
  followStderr?(progress: Progress, line: string): void;
  /** JSON files that the CLI leaves in HOME, with what its stream lacks. */
  records?: HomeFiles;
  conversation?: ConversationFormat;
  /** Files of the repo that the CLI itself rewrites, which must not count as the model's work. */
  ownEdits?: { paths: string[]; undo(text: string): string };
}

export interface UserSetup {
  /** The user's variables, under the config's `env`. */
  env: Record<string, string>;
  home: string;
  root: string;
  model: string | undefined;
  args: string[];
  version: string | null;
}

export interface Connection {
  model: string | null;
  billing: AgentIdentity['billing'];
  env: Record<string, string>;
  /** As `NetworkAccess.provider`. */
  hosts: string[];
  /** After the user's own arguments. */
  args?: string[];
  /** What was taken from the user's own settings, in the CLI's format. */
  settings?: Record<string, unknown>;
  /** The user's login files, by their path in a trial's HOME. Shared, never copied, so that a refresh lands in them. */
  logins?: Record<string, string>;
  /** Folders that the CLI has unpacked and would unpack again in each trial, by their path in its HOME. Read-only. */
  unpacked?: Record<string, string>;
  /** Files that the variables name, such as a service account's key. */
  readable?: string[];
  /** For a login that is lent to each call as a short-lived token. */
  borrowToken?(program: string): Promise<BorrowedToken | undefined>;
  /** Why no real call can be made. A rehearsal still can. */
  obstacle?: UserError;
}

export interface BorrowedToken {
  env: Record<string, string>;
  expiresAt: number;
}

export interface StartContext {
  prompt: string;
  connection: Connection;
  /** The config's `args`, then the connection's. */
  args: string[];
  /** True only where no sandbox of ours is around it: nested sandboxes fail silently. */
  ownSandbox: boolean;
  /** As the CLI sees them. */
  root: string;
  home: string;
  cwd: string;
  /** The earlier turns: this trial's own copy, already in HOME. */
  fork?: StoredConversation;
}

export interface Start {
  args: string[];
  stdin: string;
  env?: Record<string, string>;
  /** By path from HOME. */
  files?: Record<string, string>;
}

/** What the CLI has told so far. Paths are as it gave them. */
export interface Progress {
  answer: string;
  actions: Action[];
  usage: Usage;
  model: string | null;
  /** The model has said or done something. */
  produced: boolean;
  /** The failure that the CLI is retrying, until the model next produces something. */
  retrying?: Outage;
  /** Set by the CLI's last word. */
  ending?: Ending;
  /** An adapter's own notes between events. */
  notes: Record<string, string | number | undefined>;
}

export type Outage = Extract<Ending, { kind: 'outage' }>;

export interface HomeFiles {
  /** From HOME; searched at any depth. */
  folder: string;
  name: RegExp;
}

export interface StoredConversation {
  /** From HOME. */
  path: string;
  text: string;
}

/** How a CLI stores a conversation. */
export interface ConversationFormat extends HomeFiles {
  /** Adds turns to a conversation of one turn that the CLI itself stored. */
  extend(stored: string, turns: readonly Turn[]): string;
}
