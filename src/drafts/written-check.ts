import { needsChange, needsItem } from '../checks/decide.js';
import type { Check, Condition, Matcher, When } from '../suite/types.js';

/** This is a condition with the keys of a check file. */
export type WrittenCondition = Omit<Condition, 'quantifier' | 'matcher'> &
  Partial<Record<Condition['quantifier'], Matcher>>;

export type WrittenWhen = WrittenCondition | { any: WrittenWhen[] } | { all: WrittenWhen[] };

export type WrittenCheck = WrittenCondition & { description?: string; at?: { command: Matcher }; when?: WrittenWhen };

/** Returns a standing check in the form in which a case holds it. It is exercised by the same work as before. */
export function asCheckOfCase(check: Check): WrittenCheck & Pick<Check, 'rule' | 'type'> {
  const { rule, type, at, when, in: source, turn, paths, change, after, before, succeeded } = check;
  const any = { regex: '.' };
  const occasions: WrittenWhen[] = [
    ...(when ? [writtenWhen(when)] : []),
    ...(needsChange(check) || source === 'code' ? [{ in: 'files', turn, must: any } as const] : []),
    ...(needsItem(check) ? [{ in: source, turn, paths, change, after, before, succeeded, must: any }] : []),
  ];
  return { rule, type, at, ...written(check), when: occasions.length > 1 ? { all: occasions } : occasions[0] };
}

function writtenWhen(when: When): WrittenWhen {
  if ('any' in when) return { any: when.any.map(writtenWhen) };
  return 'all' in when ? { all: when.all.map(writtenWhen) } : written(when);
}

function written(condition: Condition): WrittenCondition {
  const { in: source, turn, paths, change, part, after, before, succeeded, where, quantifier, matcher } = condition;
  return { in: source, turn, paths, change, part, after, before, succeeded, where, [quantifier]: matcher };
}
