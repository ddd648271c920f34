import type { TestResult } from '../reports/types.js';

/** This matches times, dates, ports, process ids and most random words. */
const VARYING =
  /[\p{L}\d]*\d[\p{L}\d]*|\b(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*|[AP]M)\b/gu;

/**
 * Renames each test whose name varies between runs to the name that it has in the reference run. The tests that this
 * run lacks are paired, in order, with those that the reference run lacks.
 */
export function withNamesOf(reference: TestResult[], tests: TestResult[]): TestResult[] {
  const exact = pairBy(({ path }) => JSON.stringify(path), reference, tests);
  const shaped = pairBy(({ path }) => JSON.stringify(path.map(shapeOf)), exact.missing, exact.unknown);
  const { pairs, missing, unknown } = shaped;
  for (const test of unknown) {
    const at = missing.findIndex((other) => areAlike(test, other));
    if (at >= 0) pairs.set(test, missing.splice(at, 1)[0]!);
  }
  return tests.map((test) => ({ ...test, path: (pairs.get(test) ?? test).path }));
}

function pairBy(
  keyOf: (test: TestResult) => string,
  reference: TestResult[],
  tests: TestResult[],
): { pairs: Map<TestResult, TestResult>; missing: TestResult[]; unknown: TestResult[] } {
  const waiting = new Map<string, TestResult[]>();
  for (const test of reference.toReversed()) {
    const key = keyOf(test);
    if (!waiting.get(key)?.push(test)) waiting.set(key, [test]);
  }
  const pairs = new Map<TestResult, TestResult>();
  for (const test of tests) {
    const other = waiting.get(keyOf(test))?.pop();
    if (other) pairs.set(test, other);
  }
  const paired = new Set(pairs.values());
  return {
    pairs,
    missing: reference.filter((test) => !paired.has(test)),
    unknown: tests.filter((test) => !pairs.has(test)),
  };
}

function shapeOf(name: string): string {
  return name.replace(VARYING, '0');
}

/** A random word may have no digit, as in a temp folder's name. Then all the other words must agree. */
function areAlike(one: TestResult, other: TestResult): boolean {
  const [words, others] = [one, other].map(({ path }) => shapeOf(path.join(' ')).split(' ')) as [string[], string[]];
  const agreeing = words.filter((word, index) => word === others[index]).length;
  return words.length === others.length && agreeing === words.length - 1 && one.path.at(-1)!.includes(' ');
}
