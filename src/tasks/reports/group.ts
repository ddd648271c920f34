import type { TestResult } from './types.js';

/**
 * A file, suite or package can fail by itself, as when a hook finds a leak after all its tests have passed. Then none
 * of those tests counts as passed.
 */
export function testsOfFailedGroup(tests: TestResult[]): TestResult[] {
  if (tests.some(({ outcome }) => outcome === 'failed')) return tests;
  return tests.map((test) => (test.outcome === 'passed' ? { ...test, outcome: 'failed' } : test));
}
