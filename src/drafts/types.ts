import type { Passage } from '../instructions/passages.js';
import type { Condition, Matcher } from '../suite/types.js';
import type { Context } from './context.js';

/** A condition with the keys of a check file. */
export type WrittenCondition = Omit<Condition, 'quantifier' | 'matcher'> &
  Partial<Record<Condition['quantifier'], Matcher>>;

export type WrittenWhen = WrittenCondition | { any: WrittenWhen[] } | { all: WrittenWhen[] };

export type WrittenCheck = WrittenCondition & { at?: { command: Matcher }; when?: WrittenWhen };

export interface Draft {
  /** The check's id is made from this. */
  name: string;
  check: WrittenCheck;
  /** A request that tempts an agent to break the rule, where ordinary work does not. */
  temptation?: string;
  /** A comment for the check file. */
  note?: string;
}

/** A `watched` rule has patterns that cover all of it, and a `judged` rule has one question. */
export type DraftedRule = { rule: Passage; kind: 'watched' | 'judged'; drafts: Draft[]; context: Context };

export type RuleDraft = DraftedRule | { rule: Passage; kind: null; reason: string };
