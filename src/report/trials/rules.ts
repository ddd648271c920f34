import { UserError } from '../../errors.js';
import { type CheckedRule, checkedRules } from '../../instructions/checked-rules.js';
import { passagesOf } from '../../instructions/passages.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Plan } from '../../ledger/types.js';
import { groupBy } from '../../text/group-by.js';

/** The live display summarizes a run again and again, so each plan's rules are split only once. */
const knownRules = new WeakMap<Plan, CheckedRule[]>();

export function rulesOf(plan: Plan): CheckedRule[] {
  if (!knownRules.has(plan)) {
    const files = [...plan.instructions, ...(plan.imports ?? quotedImportsOf(plan))].filter(canBeSplit);
    const checks = plan.cases.flatMap((entry) => entry.checks);
    knownRules.set(plan, checkedRules(files, checks).rules);
  }
  return knownRules.get(plan)!;
}

/** A plan of 0.1.0 does not store imported documents, but it does store the rules that its checks quote from them. */
function quotedImportsOf({ rules, instructions }: Plan): InstructionFile[] {
  const imported = Object.values(rules).filter(({ file }) => !instructions.some(({ path }) => path === file));
  return [...groupBy(imported, ({ text }) => text)].map(([text, [rule]]) => ({ path: rule!.file, text }));
}

/** A file that is too large to split into rules can still be in a plan, as long as no check quotes a rule. */
function canBeSplit(file: InstructionFile): boolean {
  try {
    passagesOf(file);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
