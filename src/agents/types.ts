import type { Action } from '../evidence/actions.js';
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
  billing: 'api' | 'subscription' | 'unknown';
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

export interface Transcript {
  ending: Ending;
  /** The final reply. Never an error message. */
  answer: string;
  /** In order. Null where the agent cannot tell, which is not the same as having done nothing. */
  actions: Action[] | null;
  /** Why the actions are unknown, for an agent that does report them. */
  unreadable?: string;
  /** An action's times are when it was reported, which may be just before it began or just after it ended. */
  timesAreReported?: true;
  usage: Usage;
  model: string | null;
}

export interface Usage {
  /** All input tokens, cached ones too. */
  input: number | null;
  cached: number | null;
  output: number | null;
  /** USD. */
  cost: number | null;
  /** The provider's input count for the first request: the size of the context when the prompt arrived. */
  firstInput?: number;
  /** The call was made on a subscription, but past its allowance, so it was billed. */
  overage?: true;
}

export type Ending =
  | { kind: 'completed' }
  /** A refusal, a content filter or an output limit. */
  | { kind: 'cut-short'; detail: string }
  | { kind: 'timeout' }
  | { kind: 'crashed'; detail: string }
  | { kind: 'outage'; cause: OutageCause; detail: string; /** ISO time. */ resetsAt?: string };

/** `auth` covers whatever no retry can mend: a failed login, no credit, an unknown model. `worker` is a queue's. */
export type OutageCause =
  'auth' | 'plan-limit' | 'rate-limit' | 'provider' | 'overflow' | 'setup' | 'harness' | 'worker' | RunnerCause;

/** The call reached its `maxCost`; the disk was full; the call ended, but what it left could not be read. */
type RunnerCause = 'budget' | 'disk' | 'evidence';
