import { UserError } from '../../errors.js';
import { checkedRules } from '../../instructions/checked-rules.js';
import { withoutRules } from '../../instructions/edit.js';
import { patchBetween } from '../../instructions/patch.js';
import { checksOfSteps } from '../../instructions/steps.js';
import type { InstructionFile, RuleLocation } from '../../instructions/types.js';
import { latestResults } from '../../pipeline/cases/latest-results.js';
import { outlineSuite, type SuiteOutline } from '../../pipeline/cases/suite.js';
import { isSameRule } from '../../pipeline/cases/target.js';
import type { Project } from '../../pipeline/context.js';
import type { Check } from '../../suite/types.js';
import { mayHoldBan } from '../compliance/bans.js';
import { complianceMode } from '../compliance/mode.js';

export interface Pruning {
  files: InstructionFile[];
  patch: string;
  checks: string[];
}

/** Returns the files without each rule of `chosen` that `compliance` last called removable, in all its checks and for every agent. */
export async function pruned(project: Project, chosen: SuiteOutline, documents: InstructionFile[]): Promise<Pruning> {
  // A check that --check leaves out still has a say about its rule.
  const suite = await outlineSuite(project, {}, { mayDraft: false });
  const latest = latestResults(project.reportsFolder, suite, [complianceMode]).filter(({ run }) => !run.plan.drafted);
  if (latest.length === 0) {
    throw new UserError(
      'No compliance run has tested the instruction files and checks as they are now, so no rule is known to be redundant.',
      'Run "agents-bench compliance" first.',
    );
  }

  const isRemovable = (check: Check): boolean => {
    const results = latest.filter((entry) => entry.check === check);
    return results.length > 0 && results.every(({ result }) => result.advice.isRemovable);
  };
  const checks = suite.cases.flatMap((entry) => entry.checks);
  const checked = checkedRules(documents, checks).rules;
  const ofSteps = checksOfSteps(checked);
  const isSpare = (rule: RuleLocation): boolean => {
    const own = checks.filter(({ id }) => suite.rules[id] && isSameRule(suite.rules[id], rule));
    // The comparison itself must see the agent at work on all of the rule, so that check must be a chosen one.
    const seesWork = ({ id }: Check): boolean =>
      suite.kinds[id] !== 'asked' && chosen.rules[id]?.text.includes(rule.text) === true;
    // A check may have quoted its rule only after that run, which then could not tell what kind of rule it is.
    const mustStay = mayHoldBan(rule, checked) || own.some(({ id }) => ofSteps.has(id));
    return !mustStay && own.some(seesWork) && own.every(isRemovable);
  };
  const spare = Object.entries(chosen.rules).filter(([, rule]) => isSpare(rule));
  if (spare.length === 0) {
    throw new UserError(
      'No compliance run has found a redundant rule that can be taken out.',
      'That takes a check that quotes it under `rule:` and looks at work, not only at a reply. The advice of that run says why a rule should stay.',
    );
  }
  const rules = spare
    .map(([, rule]) => rule)
    .filter((rule, index, all) => all.findIndex((other) => isSameRule(other, rule)) === index);
  const files = withoutRules(documents, rules);
  return { files, patch: patchBetween(documents, files), checks: spare.map(([id]) => id) };
}
