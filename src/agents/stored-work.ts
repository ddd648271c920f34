import { type MergedEvent, mergeEvents } from '../conversations/merge.js';
import type { Conversation, RequestUsage } from '../conversations/types.js';
import type { Transcript, Usage } from '../evidence/transcript.js';
import type { StreamSummary } from './follow.js';
import { addUsage, noUsage } from './reply.js';

type Request = Extract<MergedEvent, { type: 'request' }>;

/**
 * A CLI's output stream tells how a call ended. The conversation that it stores tells more of what it did: times, exit
 * statuses and subagents. This joins the two, and leaves out what HOME held `before` the call.
 */
export function transcriptOf(stream: StreamSummary, conversations: Conversation[], before: Conversation[]): Transcript {
  const earlier = new Set(before.flatMap(({ events }) => events.flatMap(({ id }) => id ?? [])));
  const events = mergeEvents(conversations, earlier);
  const actions = events.flatMap((event) =>
    event.type === 'action'
      ? { ...event.action, turn: 1, actor: event.actor, afterCompaction: event.afterCompaction }
      : [],
  );
  const requests = events.filter((event) => event.type === 'request');
  const compactions = events.filter((event) => event.type === 'compaction');
  const lastSteps = events.slice(events.findLastIndex(({ type }) => type === 'action') + 1);
  const isCut =
    stream.ending.kind === 'completed' &&
    lastSteps.some((event) => event.type === 'request' && event.isCut && !event.actor);
  const problem = stream.problem ?? problemOf(stream, conversations, actions);
  return {
    ending: isCut ? { kind: 'cut-short', detail: 'The model reached its output limit' } : stream.ending,
    answer: isCut ? '' : stream.answer,
    actions: problem ? null : actions,
    ...(problem && { unreadable: problem }),
    ...(compactions.some(({ actor }) => !actor) && { compacted: true }),
    usage: usageOf(
      stream.usage,
      requests,
      compactions.flatMap(({ usage }) => usage ?? []),
    ),
    model: stream.model ?? requests.findLast(({ actor, model }) => model && !actor)?.model ?? null,
  };
}

/**
 * After an update of the CLI, its tool calls could go unrecognised without any error. The stream's count reveals that.
 */
function problemOf(
  stream: StreamSummary,
  conversations: Conversation[],
  actions: NonNullable<Transcript['actions']>,
): string | undefined {
  const damage = conversations.find(({ problem }) => problem)?.problem;
  if (damage) return `in its stored conversation, ${damage}`;
  if (stream.ending.kind !== 'completed') return undefined;
  if (!conversations.some(({ events }) => events.length > 0)) return 'it stored no conversation';
  const stored = actions.filter(({ kind, status }) => kind === 'command' || status).length;
  return stored < stream.commands ? `it stored ${stored} of its ${stream.commands} commands` : undefined;
}

/**
 * The larger count wins, because a stream may lack subagents and failed turns, and a conversation lacks side requests.
 */
function usageOf(streamed: Usage, requests: Request[], summaries: RequestUsage[]): Usage {
  const stored = noUsage();
  for (const usage of [...requests.map(({ usage }) => usage), ...summaries]) addUsage(stored, usage);
  const fuller = (stored.input ?? 0) > (streamed.input ?? 0) ? stored : streamed;
  const { input, cached, output, cost } = fuller;
  const firstInput = requests.find(({ actor, usage }) => !actor && usage.input > 0)?.usage.input;
  return { ...streamed, input, cached, output, cost: streamed.cost ?? cost, firstInput };
}
