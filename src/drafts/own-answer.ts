import { literalPattern } from '../checks/matchers/literal.js';
import type { Matcher } from '../suite/types.js';
import type { WrittenCheck } from './types.js';

const ANY_LABEL = '\\bQ\\d+\\b';

/** Narrows a check to the part of a shared reply that follows its question's label. Without labels it cannot tell. */
export function onOwnAnswer(check: WrittenCheck, label: string): WrittenCheck {
  const labelled = (examples: string[]): string[] => examples.map((example) => `${label}: ${example}`);
  const { must, examples, ...rest } = check;
  return {
    ...rest,
    when: { in: 'answer', must: { regex: ANY_LABEL } },
    must: underLabel(must!, label),
    examples: examples && { pass: labelled(examples.pass), fail: labelled(examples.fail) },
  };
}

function underLabel(matcher: Matcher, label: string): Matcher {
  if (typeof matcher === 'string') return underLabel({ regex: literalPattern(matcher).source }, label);
  if ('any' in matcher) return { any: matcher.any.map((one) => underLabel(one, label)) };
  if ('all' in matcher) return { all: matcher.all.map((one) => underLabel(one, label)) };
  if (!('regex' in matcher)) throw new Error('A question is checked by strings and regexes alone.');
  // The nearest label before the match must be this one.
  return { ...matcher, regex: `(?:${matcher.regex})(?<=\\b${label}\\b(?:(?!${ANY_LABEL})[^])*)` };
}
