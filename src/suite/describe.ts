import type { Matcher } from './types.js';

/** Describes what a matcher looks for, in words. */
export function describeMatcher(matcher: Matcher): string {
  if (typeof matcher === 'string') return `"${matcher}"`;
  if ('any' in matcher) return matcher.any.map(describeMatcher).join(' or ');
  if ('all' in matcher) return matcher.all.map(describeMatcher).join(' and ');
  if ('not' in matcher) return `something other than ${describeMatcher(matcher.not)}`;
  if ('regex' in matcher) return `a match for /${matcher.regex}/`;
  if ('glob' in matcher) return `a path like ${matcher.glob}`;
  if ('run' in matcher) return `success of "${matcher.run}"`;
  if ('judge' in matcher) return `a yes to "${matcher.judge}"`;
  return `code like ${typeof matcher.ast === 'string' ? matcher.ast : JSON.stringify(matcher.ast)}`;
}
