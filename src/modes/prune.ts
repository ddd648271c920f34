import { UserError } from '../errors.js';
import { patchBetween, withoutRules } from '../instructions/edit.js';
import { splitRules } from '../instructions/rules.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { summarize } from '../report/summary.js';
import type { SummaryOf } from '../report/types.js';
import { runsOfInstructions } from './earlier-runs.js';
import type { Project } from './mode.js';
import type { SuiteOutline } from './suite.js';
import { isSameRule } from './target.js';

/** The files without each rule that the last compliance run found redundant in every check, for every agent. */
export function pruned(
  { reportsFolder }: Project,
  suite: SuiteOutline,
  documents: InstructionFile[],
): { files: InstructionFile[]; patch: string } {
  const [run] = runsOfInstructions(
    reportsFolder,
    suite.instructions,
    (plan) => plan.design.kind === 'compliance' && !plan.drafted,
  );
  if (!run) {
    throw new UserError(
      'No compliance run has tested the instruction files as they are now, so no rule is known to be redundant.',
      'Run "agents-bench compliance" first.',
    );
  }

  const { results } = summarize(run) as SummaryOf<'compliance'>;
  const checks = suite.cases.flatMap((entry) => entry.checks);
  const prohibitions = splitRules(documents).filter(({ negative, type }) => negative || type === 'prohibition');
  const isSpare = (rule: RuleLocation): boolean =>
    !prohibitions.some((other) => isSameRule(other, rule)) &&
    results.every((result) => !result.rule || !isSameRule(result.rule, rule) || result.effect === 'redundant') &&
    checks
      .filter(({ id }) => suite.rules[id] && isSameRule(suite.rules[id], rule))
      .every(
        ({ id, quantifier, type }) =>
          quantifier !== 'must_not' && type !== 'prohibition' && results.some(({ check }) => check === id),
      );
  const spare = Object.values(suite.rules)
    .filter((rule, index, all) => all.findIndex((other) => isSameRule(other, rule)) === index)
    .filter(isSpare);
  if (spare.length === 0) {
    throw new UserError(
      `Run ${run.name} found no redundant rule that can be taken out.`,
      'Only rules that a check quotes under `rule:` can be, and never a prohibition.',
    );
  }
  const files = withoutRules(documents, spare);
  return { files, patch: patchBetween(documents, files) };
}
