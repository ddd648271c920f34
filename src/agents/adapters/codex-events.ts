import { outageFrom } from '../outage.js';
import type { Action, Ending } from '../types.js';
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

export type CodexEvent =
  | { type: 'item.started' | 'item.completed'; item: Item }
  | { type: 'error'; message: string }
  | { type: 'turn.failed'; error: { message: string } }
  | { type: 'turn.completed'; usage: Tokens }
  // The rest are from the stored conversation.
  | { type: 'turn_context'; payload: { model: string } }
  | { type: 'event_msg'; payload: { type: string; info?: { last_token_usage: Tokens; total_token_usage: Tokens } } };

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
    case 'event_msg': {
      const { type, info } = event.payload;
      if (type !== 'token_count' || !info?.last_token_usage.input_tokens) return;
      progress.usage.firstInput ??= info.last_token_usage.input_tokens;
      if (progress.ending?.kind !== 'completed') takeTotals(progress, info.total_token_usage);
    }
  }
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

/** A command that Codex refuses to run, such as `rm -rf`, has no event. The agent tried it all the same. */
export function followCodexStderr(progress: Progress, line: string): void {
  const quoted = /ERROR codex_core::tools::router: .*?Rejected\(\\"`(.*)` rejected: /.exec(line)?.[1];
  if (quoted === undefined) return;
  const unescape = (text: string): string => text.replace(/\\(.)/g, (_, next: string) => (next === 'n' ? '\n' : next));
  progress.produced = true;
  progress.actions.push({ kind: 'command', command: unescape(unescape(quoted)) });
}
