import { hash } from 'node:crypto';
import { type MergedEvent, mergeEvents } from '../../conversations/merge.js';
import type { Conversation } from '../../conversations/types.js';
import { subjectOf } from '../../evidence/actions.js';
import { groupBy } from '../../text/group-by.js';

/** This is one conversation together with its subagents, its copies and its resumes. */
export interface WholeConversation {
  main: Conversation;
  events: (MergedEvent & { isInherited?: true })[];
  /** This says why some of it could not be read. */
  problem?: string;
}

interface Family {
  parts: Conversation[];
  fingerprints: Set<number>;
}

export type Identity = Pick<Conversation, 'agent' | 'id' | 'subagent'>;

/** A conversation's copies and its own subagents have the same family. */
export function familyOf({ agent, id, subagent }: Identity): string | undefined {
  return id && `${agent}/${subagent?.parent ?? id}`;
}

/** Groups each conversation with its copies and its subagents, including those that a subagent started. */
export function groupByFamily<Member extends Identity>(members: readonly Member[]): Member[][] {
  const subagents = new Map(members.flatMap((one) => (one.subagent ? [[one.subagent.id, one] as const] : [])));
  const rootFamilyOf = (member: Member): string | Member => {
    const line = new Set([member]);
    for (const { subagent } of line) {
      const parent = subagents.get(subagent?.parent ?? '');
      if (parent) line.add(parent);
    }
    return familyOf([...line].at(-1)!) ?? member;
  };
  return [...groupBy(members, rootFamilyOf).values()];
}

/** Returns one number for each action, which stays the same where a resume or a fork copies the action. */
export function fingerprintsOf(conversations: readonly Conversation[]): number[] {
  return conversations.flatMap(({ events }) => events.flatMap((event) => fingerprintOf(event) ?? []));
}

function fingerprintOf(event: MergedEvent): number | undefined {
  if (event.type !== 'action' || event.id === undefined) return undefined;
  return hash('sha1', `${event.id}\0${subjectOf(event.action)}`, 'buffer').readUIntLE(0, 6);
}

/**
 * Joins the files of each conversation, so that each action counts once. A resume holds all actions of the conversation
 * that it continues, and replaces it. A fork holds only some, and those count in the earlier conversation.
 */
export function joinConversations(conversations: readonly Conversation[]): WholeConversation[] {
  const groups = groupByFamily(conversations);
  if (groups.length === 1) return [wholeOf(groups[0]!, new Set())];

  const families: Family[] = [];
  const bySize = groups
    .map((parts) => ({ parts, fingerprints: new Set(fingerprintsOf(parts.filter(({ subagent }) => !subagent))) }))
    .sort((a, b) => b.fingerprints.size - a.fingerprints.size || endOf(b.parts) - endOf(a.parts));
  for (const family of bySize) {
    const own = [...family.fingerprints];
    const holder = families.find(({ fingerprints }) => own.length > 0 && own.every((one) => fingerprints.has(one)));
    if (holder) holder.parts.push(...family.parts);
    else families.push(family);
  }
  const counted = new Set<number>();
  return families
    .sort((a, b) => startOf(a.parts) - startOf(b.parts) || endOf(a.parts) - endOf(b.parts))
    .map(({ parts }) => {
      const whole = wholeOf(parts, counted);
      for (const fingerprint of fingerprintsOf(parts)) counted.add(fingerprint);
      return whole;
    });
}

function startOf(parts: readonly Conversation[]): number {
  return Math.min(...parts.map(({ events }) => events[0]?.time ?? Infinity));
}

function endOf(parts: readonly Conversation[]): number {
  return Math.max(...parts.map(({ events }) => events.at(-1)?.time ?? 0));
}

function wholeOf(parts: Conversation[], counted: ReadonlySet<number>): WholeConversation {
  const events = mergeEvents(parts);
  const isCounted = (event: MergedEvent): boolean => counted.size > 0 && counted.has(fingerprintOf(event) ?? -1);
  const lastCopied = events.findLastIndex(isCounted);
  // The reply that ends the last copied turn was copied too.
  const ownStart = events.findIndex(({ type }, index) => index > lastCopied && /^(prompt|action)$/.test(type));
  const copies = lastCopied < 0 ? 0 : ownStart < 0 ? events.length : ownStart;
  return {
    main: parts.find(({ subagent }) => !subagent) ?? parts[0]!,
    events: events.map((event, index) => (index < copies ? { ...event, isInherited: true } : event)),
    problem: parts.find(({ problem }) => problem)?.problem,
  };
}
