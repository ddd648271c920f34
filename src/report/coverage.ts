import { bestKind, type Kind } from '../checks/kind.js';
import { UserError } from '../errors.js';
import { isMeasured } from '../experiments/tally.js';
import { checkedRules, type CheckedRule } from '../instructions/checked-rules.js';
import { passagesOf } from '../instructions/passages.js';
import type { InstructionFile } from '../instructions/types.js';
import { whyUndelivered } from '../ledger/delivery.js';
import type { Plan } from '../ledger/types.js';
import { groupBy } from '../text/group-by.js';
import type { Coverage, ExplainedResult } from './types.js';
import { talliesOf } from './view/tallies.js';

export function coverageOf(plan: Plan, results: readonly ExplainedResult[]): Coverage {
  const kinds = testedRules(plan, results).map(({ kind }) => kind);
  const under = (wanted: Kind | null): number => kinds.filter((kind) => kind === wanted).length;
  return {
    rules: kinds.length,
    watched: under('watched'),
    judged: under('judged'),
    asked: under('asked'),
    untested: under(null),
  };
}

/** A check counts for its rule only if, for some agent, the rule was delivered and the trials gave a rate to go by. */
export function testedRules(plan: Plan, results: readonly ExplainedResult[]): (CheckedRule & { kind: Kind | null })[] {
  const measured = results.filter(
    (result) =>
      whyUndelivered(plan, result.agent, result.check) === undefined &&
      talliesOf(result).some(({ arm, tally }) => arm !== 'hidden' && isMeasured(tally)),
  );
  const kinds = new Map(measured.map(({ check, kind }) => [check, kind]));
  return rulesOf(plan).map((rule) => ({ ...rule, kind: bestKind(rule.checks.map((id) => kinds.get(id))) }));
}

/** The live view summarizes a run after every trial. */
const knownRules = new WeakMap<Plan, CheckedRule[]>();

export function rulesOf(plan: Plan): CheckedRule[] {
  if (!knownRules.has(plan)) {
    const files = [...plan.instructions, ...(plan.imports ?? quotedImportsOf(plan))].filter(canBeSplit);
    const checks = plan.cases.flatMap((entry) => entry.checks);
    knownRules.set(plan, checkedRules(files, checks).rules);
  }
  return knownRules.get(plan)!;
}

/** Of an imported document, a plan of 0.1.0 holds only the rules that its checks quote. */
function quotedImportsOf({ rules, instructions }: Plan): InstructionFile[] {
  const imported = Object.values(rules).filter(({ file }) => !instructions.some(({ path }) => path === file));
  return [...groupBy(imported, ({ text }) => text)].map(([text, [rule]]) => ({ path: rule!.file, text }));
}

/** A file past the limits for splitting may still be copied into trials, where no check quotes a rule. */
function canBeSplit(file: InstructionFile): boolean {
  try {
    passagesOf(file);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
