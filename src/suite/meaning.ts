import type { Case, Check } from './types.js';

const ANNOTATIONS = [
  'description',
  'rule',
  'type',
  'minCompliance',
  'examples',
  'expectedWithoutInstructions',
  'definedAt',
];

/** Serializes the parts of a check that decide its outcome. */
export function meaningOf(check: Check): string {
  return JSON.stringify(
    Object.entries(check).filter(([key, value]) => value !== undefined && !ANNOTATIONS.includes(key)),
  );
}

/** Returns what a case's trials depend on. */
export function startOf({ prompts, followUps, base, setup, dirty, gitHooks, cwd, jobs }: Case): string {
  return JSON.stringify(jobs?.map(startOf) ?? [prompts, followUps, base, setup, dirty, gitHooks, cwd]);
}
