import type { Transcript } from '../evidence/transcript.js';
import type { Workspace } from '../workspace/types.js';

/** What a plan records of an agent. It holds no secret. */
export interface AgentIdentity {
  /** Its key in the config. */
  key: string;
  /** The adapter: `claude`, `codex`, `command`, ... */
  kind: string;
  version: string | null;
  /** The model asked for; null where the CLI chooses. */
  model: string | null;
  /** Where none is asked for: the model that the CLI chose in a rehearsal. */
  defaultModel?: string;
  /** The reasoning effort, where it is known. */
  effort?: string;
  simulated: boolean;
  /** `local` is a model on the user's own server, which costs nothing. */
  billing: 'api' | 'subscription' | 'local' | 'unknown';
  reportsCost: boolean;
  /** A hash of the arguments and non-secret settings that shape its behaviour. */
  settingsHash: string;
}

export interface Agent {
  identity: AgentIdentity;
  /** Whether a call can carry `history`. */
  takesHistory: boolean;
  /** Whether it honours a call's `maxCost`. */
  capsCost?: boolean;
  /** Removes this agent's keys, tokens and passed variables from text that is about to be stored. */
  redact(text: string): string;
  /** The agent's failures and the provider's are endings; this rejects only when `signal` aborts, or on a bug. */
  call(workspace: Workspace, call: AgentCall): Promise<AgentReply>;
  /** The same agent with a dummy key and no login, talking to a stand-in model. A `command` agent has none. */
  rehearsal?(standInUrl: string): Agent;
  /** Whether a rehearsal shows the model and effort that its real calls will use. */
  hasOwnDefaults?: boolean;
  fixes?: DeliveryFixes;
  /** Set only for an agent resolved with `rehearsalOnly`: why it could make no real call. */
  obstacle?: string;
}

/** What makes this agent load the rules of a file, where it has a better way than the general advice. */
export type DeliveryFixes = Partial<Record<'cut' | 'shadowed' | 'unread', (file: string) => string>>;

export interface AgentCall {
  prompt: string;
  /** Earlier turns of the conversation. */
  history?: readonly Turn[];
  cwd?: string;
  timeoutMs: number;
  /** USD. An agent that `capsCost` ends as `cut-short` once it has spent this. Its model may be told the amount. */
  maxCost?: number;
  /** Counted from 0 for each case, arm and depth. */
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
  /** For the checks alone, which must see a secret to object to it. A function, so that no JSON can hold it. */
  unredacted?: () => Pick<Transcript, 'answer' | 'actions'>;
  /** Raw output, redacted and of bounded size. */
  stdout: string;
  stderr: string;
  denied: string[];
}
