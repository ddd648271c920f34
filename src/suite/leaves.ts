import type { Check, Condition, Matcher, Source, When } from './types.js';

/** The items of these sources are things that the agent did, in order. */
export const ACTION_SOURCES: readonly Source[] = ['commands', 'shell', 'tools', 'skills', 'reads', 'edits'];

export type Leaf = Exclude<Matcher, { any: unknown } | { all: unknown } | { not: unknown }>;

/** Lists the matchers inside `any`, `all` and `not`. */
export function leavesOf(matcher: Matcher | undefined): Leaf[] {
  if (matcher === undefined) return [];
  if (typeof matcher === 'string') return [matcher];
  if ('not' in matcher) return leavesOf(matcher.not);
  if ('any' in matcher) return matcher.any.flatMap(leavesOf);
  return 'all' in matcher ? matcher.all.flatMap(leavesOf) : [matcher];
}

/** Lists the check's own condition, and those of its `when`. */
export function conditionsOf(check: Check): Condition[] {
  return [check, ...(check.when ? conditionsIn(check.when) : [])];
}

function conditionsIn(when: When): Condition[] {
  if ('any' in when) return when.any.flatMap(conditionsIn);
  return 'all' in when ? when.all.flatMap(conditionsIn) : [when];
}

/** Returns the matcher of a `before` or an `after` that names a command. */
export function landmarkOf(bound: Condition['before' | 'after']): Matcher | undefined {
  return typeof bound === 'object' ? bound.command : undefined;
}

export function isKind<Kind extends string>(leaf: Leaf, kind: Kind): leaf is Extract<Leaf, Record<Kind, unknown>> {
  return typeof leaf === 'object' && kind in leaf;
}

/** Such a matcher gives one answer for the whole work, whatever the items are. */
export function looksAtWholeWork(matcher: Matcher): boolean {
  return leavesOf(matcher).some((leaf) => isKind(leaf, 'run') || isKind(leaf, 'judge'));
}

export function regexOf({ regex, flags = 'mu' }: { regex: string; flags?: string }): RegExp {
  return new RegExp(regex.normalize(), flags);
}
