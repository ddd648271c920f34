import { escapeRegExp } from '../../text/escape.js';
import type { Finding } from '../finding.js';
import type { Scope } from '../trial.js';
import { otherPathsOf, search } from './regex.js';

/** Case-sensitive, with white space collapsed, and never inside a longer ASCII word. */
export function matchLiteral(literal: string, { items }: Scope): Finding {
  return search(literalPattern(literal), items, otherPathsOf);
}

/** The whole name of a tool or a skill, with or without the plugin that it comes from. */
export function matchName(name: string, { items }: Scope): Finding {
  return search(new RegExp(`(?:^|:)${escapeRegExp(name.normalize().trim())}$`), items, () => []);
}

export function literalPattern(literal: string): RegExp {
  const text = literal.normalize().trim();
  const body = escapeRegExp(text).replace(/\s+/g, '\\s+');
  const pattern = `${/^\w/.test(text) ? '\\b' : ''}${body}${/\w$/.test(text) ? '\\b' : ''}`;
  return new RegExp(pattern);
}
