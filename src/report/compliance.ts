import { kindsOf } from '../checks/kind.js';
import type { ComplianceVerdict } from '../experiments/types.js';
import { checksOfSteps } from '../instructions/steps.js';
import type { Run } from '../ledger/types.js';
import { complianceAdvice } from './advice/compliance.js';
import { rulesOf } from './coverage.js';
import { explain, own } from './explain.js';
import { groupBy } from '../text/group-by.js';
import { indexTrials, tallyTrials } from './trials.js';
import type { SummaryOf } from './types.js';

export function complianceResults(run: Run, verdicts: ComplianceVerdict[]): SummaryOf<'compliance'>['results'] {
  const ruleOf = ({ check }: ComplianceVerdict): string => {
    const rule = own(run.plan.rules, check);
    return rule ? `${rule.file}\0${rule.line}` : check;
  };
  const byRule = groupBy(verdicts, ruleOf);
  const kinds = run.plan.kinds ?? kindsOf(run.plan.cases);
  const ofSteps = checksOfSteps(rulesOf(run.plan));
  const explained = explain(run, verdicts, (verdict, context) => {
    const ofRule = byRule.get(ruleOf(verdict))!;
    return complianceAdvice(verdict, context, {
      others: ofRule.filter((other) => other !== verdict),
      isOnlyAsked: ofRule.every(({ check }) => kinds[check] === 'asked'),
      isStep: ofSteps.has(verdict.check),
    });
  });

  const trialsFor = indexTrials(run);
  const prompts = new Map(run.plan.cases.map(({ id, prompts }) => [id, prompts]));
  return explained.map((result) => {
    const present = trialsFor(result.agent, result.case).filter(({ arm }) => arm === 'present');
    const byWording = groupBy(present, ({ wording }) => wording);
    const wordings = prompts.get(result.case)!.map((_, index) => tallyTrials(byWording.get(index) ?? [], result.check));
    return { ...result, wordings };
  });
}
