import type { Matcher } from '../../suite/types.js';
import type { WrittenCondition } from '../types.js';

export const ANY_CHANGE: WrittenCondition = { in: 'files', must: { glob: '*' } };
export const ANY_COMMIT: WrittenCondition = { in: 'commits', must: { regex: '.' } };
export const TEST_DEFINITION = '#\\[(\\w+::)?test\\b|^\\s*(it|test)\\(|^\\s*def test_|^func Test';

export function anyOf(matchers: Matcher[]): Matcher {
  const flat = matchers.flatMap((matcher) =>
    typeof matcher === 'object' && 'any' in matcher ? matcher.any : [matcher],
  );
  return flat.length === 1 ? flat[0]! : { any: flat };
}

export function allOf(matchers: Matcher[]): Matcher {
  return matchers.length === 1 ? matchers[0]! : { all: matchers };
}

export function isPath(span: string): boolean {
  const ending =
    /\/|^\.\w|\.(?:md|rst|json\w?|ya?ml|toml|lock|sum|mod|txt|[cm]?[jt]sx?|py|rs|go|rb|sql|snap|xml|html|s?css|java|kt|swift|php|cs|cpp|exs?|dart|vue|proto|prisma|gradle|ini|cfg|\*)$/;
  return /^[\p{L}\p{N}_.*/<>@-]+$/u.test(span) && !span.includes('..') && ending.test(span);
}

/** Rules often leave out a path's first folders. */
export function globOf(path: string): string {
  const glob = path.replace(/^\.?\//, '').replace(/<[^<>]*>/g, '*');
  return /\/./.test(glob) && !glob.startsWith('**') ? `**/${glob}` : glob;
}

/** A path that the glob matches. */
export function sampleOf(glob: string): string {
  return glob
    .replace(/^\*\*\//, '')
    .replace(/\/$/, '/a')
    .replace(/\*+/g, 'a');
}
