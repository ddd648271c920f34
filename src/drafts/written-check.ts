import type { Condition, Matcher } from '../suite/types.js';

/** A condition with the keys of a check file. */
export type WrittenCondition = Omit<Condition, 'quantifier' | 'matcher'> &
  Partial<Record<Condition['quantifier'], Matcher>>;

export type WrittenWhen = WrittenCondition | { any: WrittenWhen[] } | { all: WrittenWhen[] };

export type WrittenCheck = WrittenCondition & { at?: { command: Matcher }; when?: WrittenWhen };
