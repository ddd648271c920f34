import { UserError } from '../../errors.js';
import { withImports } from '../../instructions/imports.js';
import type { InstructionFile, RuleLocation } from '../../instructions/types.js';
import type { Case, Check } from '../../suite/types.js';
import { refuseUnknown } from '../../text/nearest.js';
import { locateRules } from './rule-quotes.js';
import type { SuiteOutline } from './suite.js';

export interface Target {
  case: Case;
  check: Check;
  rule: RuleLocation;
  /** The instruction files and the documents that they import, since the rule may be in either. */
  documents: InstructionFile[];
}

/** Returns the check that a command is about, and the lines of its rule. */
export async function targetOf(root: string, suite: SuiteOutline, id: string): Promise<Target> {
  refuseUnknown(
    'check',
    [id],
    suite.cases.flatMap(({ checks }) => checks),
  );
  const holder = suite.cases.find(({ checks }) => checks.some((check) => check.id === id))!;
  const check = holder.checks.find((check) => check.id === id)!;
  const rule = suite.rules[id];
  if (rule) return { case: holder, check, rule, documents: await withImports(root, suite.instructions) };
  const [stale] = (await locateRules(root, suite.instructions, [check])).stale;
  throw new UserError(
    stale ?? `Check "${id}" does not say which rule it tests.`,
    'Quote the rule under `rule:`, as the instruction file words it.',
    stale ? undefined : check.definedAt,
  );
}

export function isSameRule(a: RuleLocation, b: RuleLocation): boolean {
  const overlaps = a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;
  return overlaps && (a.text.includes(b.text) || b.text.includes(a.text));
}
