import ignore from 'ignore';

type PathTest = (path: string) => boolean;

const compiled = new WeakMap<object, PathTest>();

/**
 * Builds a test from gitignore patterns, of which the last that matches decides. Each is tried alone, because git would
 * not let `!*.test.ts` take a file back out of an included folder. The compiled form is cached for `owner`.
 */
export function pathTestOf(patterns: readonly string[], owner: object = patterns): PathTest {
  const known = compiled.get(owner);
  if (known) return known;
  const rules = patterns.map((pattern) => ({
    keeps: !pattern.startsWith('!'),
    test: compile(pattern.replace(/^!/, '')),
  }));
  const test: PathTest = (path) => {
    const relative = path.normalize().replace(/^\/+/, '');
    return rules.findLast((rule) => rule.test(relative))?.keeps ?? !rules[0]?.keeps;
  };
  compiled.set(owner, test);
  return test;
}

/** Turns `a.{b,c}` into `a.b` and `a.c`. A gitignore pattern would read the braces as plain text. */
export function expandBraces(pattern: string): string[] {
  const group = /\{([^{}]*)\}/.exec(pattern);
  if (!group?.[1]?.includes(',')) return [pattern];
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  return group[1].split(',').flatMap((choice) => expandBraces(before + choice.trim() + after));
}

function compile(pattern: string): PathTest {
  const rooted = pattern.normalize().trim().replace(/^\.\//, '/').replace(/^#/, '\\#');
  // `app/[id]/page.tsx` is far more often a real name than a character class, so it matches both ways.
  const spellings = expandBraces(rooted).flatMap((each) => [each, each.replace(/(?<!\\)[[\]]/g, '\\$&')]);
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add([...new Set(spellings)]);
  return (path) => path !== '' && rules.ignores(path);
}
