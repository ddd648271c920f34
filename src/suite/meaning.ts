import type { Check } from './types.js';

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
