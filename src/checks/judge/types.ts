import type { Item } from '../item.js';

/** These are the parts of a record. A judge that finds something missing says from which one. */
export const PARTS = ['action', 'change', 'commit', 'reply'] as const;

export type Part = (typeof PARTS)[number];

/** An entry is one message, action, commit or line of a diff, as the judge sees it. */
export interface Entry {
  label: string;
  text: string;
  /** This is the evidence behind the entry. Only the agent's own work has it, so nothing else can prove a failure. */
  origin?: Item;
}

/** A record is all that a judge is shown of one piece of work. */
export interface WorkRecord {
  entries: Entry[];
  /** For each part that may be incomplete, this says why. */
  gaps: Map<Part, string>;
}

/** This says how much of the work a record shows. */
export interface Detail {
  /** A lean record has no output of commands, no unchanged lines, and no reads unless a question is about them. */
  isLean?: boolean;
  omits?: 'action' | 'change';
}
