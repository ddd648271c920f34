import type { Conversation } from '../../conversations/types.js';
import type { UserError } from '../../errors.js';
import type { Ending, Usage } from '../../evidence/transcript.js';
import type { Lender } from '../logins/lender.js';
import type { AgentIdentity, DeliveryFixes, Turn } from '../types.js';

/** All that is particular to one agent CLI. It starts no process of a trial. */
export interface Adapter {
  /** The executable's name, which is also the agent's default key. */
  program: string;
  npmPackage: string;
  /** The variable that holds the key in CI. */
  keyVariable(model?: string): string;
  reportsCost: boolean;
  /** Whether it picks its default model and effort without asking the provider, so that a rehearsal shows them. */
  hasOwnDefaults?: boolean;
  /** Whether `start` passes `maxCost` on to the CLI. */
  capsCost?: boolean;
  fixes?: DeliveryFixes;
  /** Works out, from the user's variables and settings, how a trial reaches their provider. */
  connect(user: UserSetup): Promise<Connection> | Connection;
  /** The same with a dummy key, for a stand-in model. */
  connectToStandIn(url: string, real: Connection, args: string[]): Connection;
  start(context: StartContext): Start;
  /** Takes in one JSON line of stdout. Throws a ZodError on an event that it cannot read. */
  follow(progress: Progress, event: Record<string, unknown>): void;
  /** For a CLI that tells of its retries or failures only on stderr. */
  followStderr?(progress: Progress, line: string): void;
  /** Reads the conversations that a call left in its HOME. */
  readStored(home: string): Promise<Conversation[]>;
  history?: HistoryFormat;
  /** Files of the repo that the CLI itself rewrites, which must not count as the model's work. */
  ownEdits?: { paths: string[]; undo(text: string): string };
}

export interface UserSetup {
  /** The real path of the installed CLI. */
  program: string;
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
  /** The reasoning effort, where the user has set one. */
  effort?: string;
  billing: AgentIdentity['billing'];
  env: Record<string, string>;
  /** As `NetworkAccess.provider`. */
  hosts: string[];
  /** After the user's own arguments. */
  args?: string[];
  /** What was taken from the user's own settings, in the CLI's format. */
  settings?: Record<string, unknown>;
  /** Copies of the user's own permission rules, by their path in a trial's HOME. */
  files?: Record<string, string>;
  /** What the CLI has unpacked or downloaded before, by its path in a trial's HOME. It is mounted read-only. */
  unpacked?: Record<string, string>;
  /** Files that the variables name, such as a service account's key. */
  readable?: string[];
  /** For a login that is lent to each call as a short-lived token. */
  borrowToken?: Lender;
  /** Why no real call can be made. A rehearsal still can. */
  obstacle?: UserError;
}

export interface StartContext {
  prompt: string;
  maxCost?: number;
  connection: Connection;
  /** The config's `args`, then the connection's. */
  args: string[];
  /** True only where no sandbox of ours is around it: nested sandboxes fail silently. */
  ownSandbox: boolean;
  /** As the CLI sees them. */
  root: string;
  home: string;
  temp: string;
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

/** What the CLI's output has told so far. */
export interface Progress {
  answer: string;
  /** How many shell commands the model has asked for. */
  commands: number;
  usage: Usage;
  model: string | null;
  /** The model has said or done something. */
  produced: boolean;
  /** The failure that the CLI is retrying, until the model next produces something. */
  retrying?: Outage;
  /** Set by the CLI's last word. */
  ending?: Ending;
  /** It has started something in the background, so its last word may not be its last. */
  mayGoOn?: boolean;
  /** The first event that could not be read. */
  problem?: string;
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

/** How to add made-up earlier turns to a conversation that a CLI has stored. */
export interface HistoryFormat extends HomeFiles {
  /** Adds turns to a conversation of one turn that the CLI itself stored. */
  extend(stored: string, turns: readonly Turn[]): string;
}
