import type { Passage } from '../instructions/passages.js';
import type { Context } from './context.js';
import type { WrittenCheck } from './written-check.js';

export interface Draft {
  /** The check's id is made from this. */
  name: string;
  check: WrittenCheck;
  /** This request tempts an agent to break the rule, where ordinary work does not. */
  temptation?: string;
  /** This becomes a comment in the check file. */
  note?: string;
}

/** A `watched` rule has patterns that cover all of it, and a `judged` rule has one question. */
export type DraftedRule = { rule: Passage; kind: 'watched' | 'judged'; drafts: Draft[]; context: Context };

export type RuleDraft = DraftedRule | { rule: Passage; kind: null; reason: string };
