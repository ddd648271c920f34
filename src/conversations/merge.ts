import type { Conversation, ConversationEvent } from './types.js';

export type MergedEvent = ConversationEvent & {
  /** This is the kind of subagent, and is missing for the main agent. */
  actor?: string;
  /** The context of this very agent or subagent had been compacted by then. */
  afterCompaction?: true;
};

/**
 * Returns the events of a conversation and of its subagents, in order of time. A resume or a fork copies earlier events
 * into a new file, so an event whose id is in `seen` is left out, and the ids of the others are added to it.
 */
export function mergeEvents(conversations: readonly Conversation[], seen = new Set<string>()): MergedEvent[] {
  const names = Object.assign({}, ...conversations.map(({ subagentNames }) => subagentNames)) as Record<string, string>;
  const parentsFirst = conversations.toSorted((a, b) => Number(!!a.subagent) - Number(!!b.subagent));
  return parentsFirst
    .flatMap(({ events, subagent }) => {
      const fresh = markCompactions(events).filter(({ id }) => id === undefined || !seen.has(id));
      for (const { id } of fresh) if (id !== undefined) seen.add(id);
      return fresh.map((event): MergedEvent => {
        const subagentId = event.subagent ?? subagent?.id;
        return subagentId ? { ...event, actor: names[subagentId] ?? subagent?.name ?? 'subagent' } : event;
      });
    })
    .sort((a, b) => a.time - b.time);
}

function markCompactions(events: readonly ConversationEvent[]): MergedEvent[] {
  const compacted = new Set<string | undefined>();
  return events.map((event) => {
    if (compacted.has(event.subagent)) return { ...event, afterCompaction: true };
    if (event.type === 'compaction') compacted.add(event.subagent);
    return event;
  });
}
