import type { Conversation } from '../../conversations/types.js';
import type { UserError } from '../../errors.js';
import type { Ending, Usage } from '../../evidence/transcript.js';
import type { Lender } from '../logins/lender.js';
import type { Agent, AgentIdentity, DeliveryFixes, Session, Turn } from '../types.js';

/** An adapter holds all that is particular to one agent CLI. It never starts a trial's process itself. */
export interface Adapter {
  /** The executable's name is also the agent's default key. */
  program: string;
  npmPackage: string;
  /** Names the variable that holds the key in CI. */
  keyVariable(model?: string): string;
  reportsCost: boolean;
  /** If true, the CLI picks its default model and effort without asking the provider, so a rehearsal shows them. */
  hasOwnDefaults?: boolean;
  /** If true, `start` passes `maxCost` on to the CLI. */
  capsCost?: boolean;
  fixes?: DeliveryFixes;
  /** Works out, from the user's variables and settings, how a trial reaches their provider. */
  connect(user: UserSetup): Promise<Connection> | Connection;
  /** Makes a connection to a stand-in model, with a dummy key. */
  connectToStandIn(url: string, real: Connection, args: string[]): Connection;
  start(context: StartContext): Start;
  cannotSend?: Agent['cannotSend'];
  /** Takes in one JSON line of stdout. Throws a ZodError on an event that it cannot read. */
  follow(progress: Progress, event: Record<string, unknown>): void;
  /** Takes in one line of stderr, for a CLI that reports its retries or failures only there. */
  followStderr?(progress: Progress, line: string): void;
  /** Reads the conversations that a call left in its HOME. */
  readStored(home: string): Promise<Conversation[]>;
  /** This is missing if a stored conversation cannot be copied into another HOME. */
  sessions?: SessionFormat | SessionDatabase;
  /** If true, the tokens in the output of a resumed call include those of the earlier turns. */
  streamsRunningTotals?: boolean;
  /** The CLI itself rewrites these files of the repo, and that must not count as the model's work. */
  ownEdits?: { paths: string[]; undo(text: string): string };
}

export interface UserSetup {
  program: string;
  /** These are the user's variables, overridden by the config's `env`. */
  env: Record<string, string>;
  home: string;
  root: string;
  model: string | undefined;
  args: string[];
  version: string | null;
}

export interface Connection {
  model: string | null;
  effort?: string;
  billing: AgentIdentity['billing'];
  env: Record<string, string>;
  /** The provider's hosts are written as in `NetworkAccess.provider`. */
  hosts: string[];
  /** These go after the user's own arguments. */
  args?: string[];
  /** These were taken from the user's own settings, and are in the CLI's format. */
  settings?: Record<string, unknown>;
  /** These are copies of the user's own permission rules, by their path in a trial's HOME. */
  files?: Record<string, string>;
  /** What the CLI has unpacked or downloaded before is mounted read-only, at these paths in a trial's HOME. */
  unpacked?: Record<string, string>;
  /** A trial can read these files, which the variables name. A service account's key is one. */
  readable?: string[];
  /** Lends each call a short-lived token of the user's login. */
  borrowToken?: Lender;
  /** This says why no real call can be made. A rehearsal is still possible. */
  obstacle?: UserError;
}

export interface StartContext {
  prompt: string;
  maxCost?: number;
  connection: Connection;
  /** The config's `args` come first, and then the connection's. */
  args: string[];
  /** The CLI uses its own sandbox only if ours is off, because nested sandboxes fail silently. */
  ownSandbox: boolean;
  /** These four paths are as the CLI sees them. */
  root: string;
  home: string;
  temp: string;
  cwd: string;
  /** The call goes on with this conversation, which is in HOME. `files` is empty if it is in a database. */
  resume?: Pick<Session, 'id' | 'files'>;
  /** The CLI is to compact that conversation and stop. The prompt is then empty. */
  compacts?: boolean;
}

export interface Start {
  args: string[];
  stdin: string;
  env?: Record<string, string>;
  /** These files are written before the call, each at its path from HOME. */
  files?: Record<string, string>;
}

/** An adapter updates this as the CLI's output comes in. */
export interface Progress {
  answer: string;
  /** This counts the shell commands that the model has asked for. */
  commands: number;
  usage: Usage;
  model: string | null;
  /** The model has said or done something. */
  produced: boolean;
  /** The CLI is retrying this failure. It is cleared when the model next produces something. */
  retrying?: Outage;
  /** The CLI's final event sets this. */
  ending?: Ending;
  /** The CLI has started something in the background, so more events may follow its final one. */
  mayGoOn?: boolean;
  problem?: string;
  /** An adapter may keep its own state here between events. */
  notes: Record<string, string | number | undefined>;
}

export type Outage = Extract<Ending, { kind: 'outage' }>;

export interface HomeFiles {
  /** The path starts at HOME, and the folder is searched at any depth. */
  folder: string;
  /** This is tried on each file's path from that folder. */
  path: RegExp;
}

/** This CLI keeps its conversations in an SQLite database, which is copied as a whole. */
export interface SessionDatabase {
  /** The path starts at HOME. */
  database: string;
  /** The rows of these tables are not copied. */
  leftOut: string[];
}

/** This tells how to copy a conversation that a CLI has stored in text files. */
export interface SessionFormat {
  /** The CLI needs these files to resume the conversation. The id has only letters, digits, `-` and `_`. */
  files(id: string): HomeFiles;
  /** Takes out of a file what must not carry over to the next call, such as the cost so far. */
  tidy?(text: string, path: string): string;
  /** If true, `start` honours `compacts`. */
  canCompact?: boolean;
  /** Adds made-up turns to the only file of a conversation of one turn. */
  extend?: (stored: string, turns: readonly Turn[]) => string;
}
