import { clip, listed } from '../../text/clip.js';
import type { TestResult } from '../reports/types.js';

/** Outcomes are counted for each full name, because several tests may share one. */
export type TestList = Map<string, Record<TestResult['outcome'], number>>;

export function listOf(tests: TestResult[]): TestList {
  const list: TestList = new Map();
  for (const { path, outcome } of tests) {
    const name = path.filter(Boolean).join(' > ');
    const counts = list.get(name) ?? { passed: 0, failed: 0, skipped: 0 };
    counts[outcome]++;
    list.set(name, counts);
  }
  return list;
}

/** Names the reference's tests that the list lacks, or holds a different number of times. Other tests are ignored. */
export function mismatches(reference: TestList, list: TestList): string[] {
  const size = (of: TestList, name: string): number =>
    Object.values(of.get(name) ?? {}).reduce((sum, count) => sum + count, 0);
  return [...reference]
    .filter(([name, { passed, failed }]) => passed + failed > 0 && size(list, name) !== size(reference, name))
    .map(([name]) => name);
}

/** Counts only the tests that the reference fix runs. A test that is missing or skipped has not passed. */
export function passesOf(reference: TestList, list: TestList): { passed: number; total: number } {
  const counts = { passed: 0, total: 0 };
  for (const [name, { passed, failed }] of reference) {
    counts.total += passed + failed;
    counts.passed += Math.min(passed + failed, list.get(name)?.passed ?? 0);
  }
  return counts;
}

/** Names the reference's tests that pass in `to` and did not pass in `from`. */
export function gains(reference: TestList, from: TestList, to: TestList): string[] {
  return [...reference]
    .filter(
      ([name, { passed, failed }]) =>
        Math.min(passed + failed, to.get(name)?.passed ?? 0) > (from.get(name)?.passed ?? 0),
    )
    .map(([name]) => name);
}

export function someOf(names: string[]): string {
  return listed(names.map((name) => `"${clip(name, 200)}"`));
}
