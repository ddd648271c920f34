import type { Transcript } from '../evidence/transcript.js';
import type { Workspace } from '../workspace/types.js';

/** A plan records this about an agent. It holds no secret. */
export interface AgentIdentity {
  key: string;
  /** This names the adapter, such as `claude`, `codex` or `command`. */
  kind: string;
  version: string | null;
  /** This is the model that was asked for, or null if the CLI chooses. */
  model: string | null;
  /** If no model was asked for, this is the one that the CLI chose in a rehearsal. */
  defaultModel?: string;
  effort?: string;
  simulated: boolean;
  /** `local` is a model on the user's own server, which costs nothing. */
  billing: 'api' | 'subscription' | 'local' | 'unknown';
  reportsCost: boolean;
  /** This hash covers the arguments and settings that shape the agent's behaviour, without secrets. */
  settingsHash: string;
}

export interface Agent {
  identity: AgentIdentity;
  takesHistory: boolean;
  /** This is missing if the agent's conversations cannot be saved and forked. */
  sessions?: Sessions;
  /** Says why this prompt cannot reach the model as written, if it cannot. */
  cannotSend?: (prompt: string) => string | undefined;
  /** If true, the agent honours a call's `maxCost`. */
  capsCost?: boolean;
  /** Removes this agent's keys, tokens and passed variables from text that is about to be stored. */
  redact(text: string): string;
  /**
   * A failure of the agent or its provider is the reply's ending. This rejects only if `signal` aborts, or on a bug.
   */
  call(workspace: Workspace, call: AgentCall): Promise<AgentReply>;
  /**
   * Returns the same agent with a dummy key and no login, talking to a stand-in model. A `command` agent cannot
   * rehearse.
   */
  rehearsal?(standInUrl: string): Agent;
  /** If true, a rehearsal shows the model and effort that real calls will use. */
  hasOwnDefaults?: boolean;
  fixes?: DeliveryFixes;
  /** This says why the agent can make no real call. Only an agent resolved with `rehearsalOnly` can have one. */
  obstacle?: string;
}

/** A session is a conversation as its CLI stored it. It is plain JSON with no secrets, so it can cross a queue. */
export interface Session {
  id: string;
  /** Each file's path starts at HOME. */
  files: Record<string, string>;
  /** The files name these folders of the workspace in which they were saved. A fork names its own instead. */
  folders: Record<'root' | 'home' | 'temp', string>;
}

export interface Sessions {
  /** Returns the conversation that calls have left in this workspace, if there is one. */
  save(workspace: Workspace): Promise<Session | undefined>;
  /**
   * Forks a session into the workspace and has the CLI compact it, which is one call of the model. The reply ends as
   * `completed` only if the CLI did compact. This is missing if the CLI cannot be told to.
   */
  compact?(workspace: Workspace, call: CompactionCall): Promise<AgentReply>;
}

export type CompactionCall = Pick<AgentCall, 'cwd' | 'timeoutMs' | 'maxCost' | 'signal'> & { fork: Session };

/** Each function tells the user how to make this agent load a file's rules, in place of the general advice. */
export type DeliveryFixes = Partial<Record<'cut' | 'shadowed' | 'unread', (file: string) => string>>;

export interface AgentCall {
  prompt: string;
  /** The model sees these turns before the prompt. */
  history?: readonly Turn[];
  /** The call goes on from a private copy of this session. Its reply holds nothing that the session did or cost. */
  fork?: Session;
  /** These turns were played in this workspace, and the call goes on with their conversation. */
  earlier?: readonly Turn[];
  cwd?: string;
  timeoutMs: number;
  /**
   * An agent that `capsCost` ends as `cut-short` once it has spent this many dollars. Its model may be told the amount.
   */
  maxCost?: number;
  /** Trials are counted from 0 for each case, arm and depth. */
  trialNumber: number;
  reach: 'provider' | 'internet';
  signal?: AbortSignal;
}

export interface Turn {
  user: string;
  assistant: string;
}

export interface AgentReply {
  transcript: Transcript;
  /** Only checks may use this, since they must see a secret to object to it. Being a function keeps it out of JSON. */
  unredacted?: () => Pick<Transcript, 'answer' | 'actions'>;
  /** Both outputs are redacted and of bounded size. */
  stdout: string;
  stderr: string;
  denied: string[];
}
