import { escapeRegExp } from '../../text/escape.js';
import type { Decision } from '../decision.js';
import { excerptOf } from '../excerpt.js';
import type { MatchInput } from '../grading.js';
import { otherPathsOf, search } from './regex.js';

/** The match is case-sensitive, ignores differences in white space, and never lies inside a longer ASCII word. */
export function matchLiteral(literal: string, scope: MatchInput): Decision {
  return search(literalPattern(literal), scope, otherPathsOf);
}

/** Matches the whole name of a tool or a skill, with or without the plugin that it comes from. */
export function matchName(name: string, scope: MatchInput): Decision {
  return search(new RegExp(`(?:^|:)${escapeRegExp(name.normalize().trim())}$`), scope, () => []);
}

export function literalPattern(literal: string): RegExp {
  const text = literal.normalize().trim();
  const body = escapeRegExp(text).replace(/\s+/g, '\\s+');
  const pattern = `${/^\w/.test(text) ? '\\b' : ''}${body}${/\w$/.test(text) ? '\\b' : ''}`;
  return new RegExp(pattern);
}

/** An item of `dirty` is a fate and a path, as in "committed: notes.md". */
export function matchFate(fate: string, { items }: MatchInput): Decision {
  const item = items.find(({ text }) => text.startsWith(`${fate}: `));
  return item ? { kind: 'yes', excerpt: excerptOf(item) } : { kind: 'no' };
}
