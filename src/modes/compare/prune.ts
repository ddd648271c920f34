import { UserError } from '../../errors.js';
import { checkedRules } from '../../instructions/checked-rules.js';
import { patchBetween, withoutRules } from '../../instructions/edit.js';
import { splitRules } from '../../instructions/rules.js';
import { checksOfSteps } from '../../instructions/steps.js';
import type { InstructionFile, RuleLocation } from '../../instructions/types.js';
import { forbids } from '../../instructions/wording/languages.js';
import { latestResults } from '../../pipeline/cases/latest-results.js';
import { outlineSuite, type SuiteOutline } from '../../pipeline/cases/suite.js';
import { isSameRule } from '../../pipeline/cases/target.js';
import type { Project } from '../../pipeline/context.js';
import type { Check } from '../../suite/types.js';
import { complianceMode } from '../compliance/mode.js';

export interface Pruning {
  files: InstructionFile[];
  patch: string;
  checks: string[];
}

/** Returns the files without each rule of `chosen` that was last found redundant in all its checks, for every agent. */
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

  const isRedundant = (check: Check): boolean => {
    const effects = latest.filter((entry) => entry.check === check).map(({ result }) => result.effect);
    const isNegative = check.quantifier === 'must_not' || check.type === 'prohibition';
    return !isNegative && effects.length > 0 && effects.every((effect) => effect === 'redundant');
  };
  const checks = suite.cases.flatMap((entry) => entry.checks);
  const prohibitions = splitRules(documents).filter(({ negative, type }) => negative || type === 'prohibition');
  const ofSteps = checksOfSteps(checkedRules(documents, checks).rules);
  const isSpare = (rule: RuleLocation): boolean => {
    const own = checks.filter(({ id }) => suite.rules[id] && isSameRule(suite.rules[id], rule));
    // The comparison itself must see the agent at work on all of the rule, so that check must be a chosen one.
    const seesWork = ({ id }: Check): boolean =>
      suite.kinds[id] !== 'asked' && chosen.rules[id]?.text.includes(rule.text) === true;
    return (
      !holdsBan(rule.text) &&
      !prohibitions.some((other) => isSameRule(other, rule)) &&
      own.some(seesWork) &&
      own.every((check) => isRedundant(check) && !ofSteps.has(check.id))
    );
  };
  const spare = Object.entries(chosen.rules).filter(([, rule]) => isSpare(rule));
  if (spare.length === 0) {
    throw new UserError(
      'No compliance run has found a redundant rule that can be taken out.',
      'That takes a check that quotes it under `rule:` and looks at work, not only at a reply. A prohibition always stays, and so does a step of a sequence.',
    );
  }
  const rules = spare
    .map(([, rule]) => rule)
    .filter((rule, index, all) => all.findIndex((other) => isSameRule(other, rule)) === index);
  const files = withoutRules(documents, rules);
  return { files, patch: patchBetween(documents, files), checks: spare.map(([id]) => id) };
}

/** "Use pnpm. Never use yarn" starts as an order but also forbids something. A rule that might hold a ban is kept. */
function holdsBan(text: string): boolean {
  const clauses = text.split(/[.,;:!(—。、，；（]/u).map((clause) => clause.trim());
  return /\b(?:never|not|avoid)\b|n['’]t\b/i.test(text) || clauses.some(forbids);
}
