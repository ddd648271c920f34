import { outageFrom } from '../outage.js';
import { addUsage } from '../reply.js';
import type { Action, Ending } from '../types.js';
import { addDelegated, unescaped } from './actions.js';
import type { Progress } from './types.js';

interface Tokens {
  input_tokens: number;
  cached_input_tokens: number;
  output_tokens: number;
}

interface Item {
  id: string;
  type: string;
  text?: string;
  phase?: string;
  command?: string;
  changes?: { path: string }[];
  tool?: string;
}

interface StoredEvent {
  info?: { last_token_usage: Tokens; total_token_usage: Tokens };
  item?: { command?: string[]; changes?: Record<string, unknown> };
}

export type CodexEvent =
  | { type: 'item.started' | 'item.completed'; item: Item }
  | { type: 'error'; message: string }
  | { type: 'turn.failed'; error: { message: string } }
  | { type: 'turn.completed'; usage: Tokens }
  // The rest are from the stored conversation.
  | { type: 'session_meta'; payload: { parent_thread_id?: string } }
  | { type: 'turn_context'; payload: { model: string } }
  | { type: 'event_msg'; payload: StoredEvent };

export function followCodex(progress: Progress, event: CodexEvent): void {
  switch (event.type) {
    case 'item.started':
    case 'item.completed':
      return followItem(progress, event.item);
    case 'error':
      progress.retrying = outageFrom(event.message);
      return;
    case 'turn.failed':
      progress.ending = failureOf(event.error.message);
      return;
    case 'turn.completed':
      progress.ending = { kind: 'completed' };
      return takeTotals(progress, event.usage);
    case 'turn_context':
      progress.model ??= event.payload.model;
      return;
    case 'session_meta':
      progress.notes.parent = event.payload.parent_thread_id;
      return;
    case 'event_msg':
      return (progress.notes.parent ? followSubagent : followStored)(progress, event.payload);
  }
}

/** The stream has the usage only of a turn that completes. */
function followStored(progress: Progress, { info }: StoredEvent): void {
  if (!info?.last_token_usage.input_tokens) return;
  progress.usage.firstInput ??= info.last_token_usage.input_tokens;
  takeTotals(progress, info.total_token_usage);
}

/** The stream has nothing of what a subagent did. */
function followSubagent({ actions, usage }: Progress, { info, item }: StoredEvent): void {
  const last = info?.last_token_usage;
  addUsage(usage, { input: last?.input_tokens, cached: last?.cached_input_tokens, output: last?.output_tokens });
  const command = item?.command?.at(-1);
  const edits = Object.keys(item?.changes ?? {}).map((path) => ({ kind: 'edit', path }) as const);
  addDelegated(actions, 'spawn_agent', command ? [{ kind: 'command', command }] : edits);
}

function followItem(progress: Progress, item: Item): void {
  if (item.type === 'error') return;
  Object.assign(progress, { produced: true, retrying: undefined });
  if (item.type === 'agent_message') {
    progress.answer = item.phase === 'commentary' ? '' : (item.text ?? '');
  } else if (item.type !== 'reasoning' && !progress.notes[item.id]) {
    // An item is told when it starts and again when it ends.
    progress.notes[item.id] = 1;
    progress.answer = '';
    progress.actions.push(...actionsOf(item));
  }
}

function actionsOf({ type, command, changes, tool }: Item): Action[] {
  if (command !== undefined) return [{ kind: 'command', command }];
  return changes?.map(({ path }) => ({ kind: 'edit', path })) ?? [{ kind: 'tool', name: tool ?? type }];
}

function takeTotals({ usage }: Progress, tokens: Tokens): void {
  Object.assign(usage, {
    input: tokens.input_tokens,
    cached: tokens.cached_input_tokens,
    output: tokens.output_tokens,
  });
}

function failureOf(message: string): Ending {
  if (/max_output_tokens|content_filter|flagged/.test(message)) return { kind: 'cut-short', detail: message };
  return outageFrom(message);
}

export function followCodexStderr(progress: Progress, line: string): void {
  const status = Number(/event\.name="codex\.api_request".*? http\.response\.status_code=(\d+)/.exec(line)?.[1]);
  if (status === 200) progress.retrying = undefined;
  if (status === 429 || status >= 500) progress.retrying = outageFrom('It was waiting to retry', status);
  // A command that Codex refuses to run, such as `rm -rf`, has no event. The agent tried it all the same.
  const quoted = /ERROR codex_core::tools::router: .*?Rejected\(\\"`(.*)` rejected: /.exec(line)?.[1];
  if (quoted === undefined) return;
  progress.produced = true;
  progress.actions.push({ kind: 'command', command: unescaped(unescaped(quoted)) });
}
