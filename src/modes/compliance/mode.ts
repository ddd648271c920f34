import { describeRateGate } from '../../experiments/suite-gate.js';
import type { Run } from '../../ledger/types.js';
import { indexTrials, tallyTrials } from '../../report/trials/records.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import type { FileEffect } from '../../report/view/findings.js';
import { percent } from '../../report/view/numbers.js';
import { BUCKETS } from '../../report/view/standings.js';
import { subjectOf } from '../../suite/pool.js';
import { groupBy } from '../../text/group-by.js';
import { complianceAdvice } from './advice.js';
import { complianceAnswer } from './answer.js';
import type { ComplianceDesign, ComplianceVerdict, Effect } from './design.js';
import { complianceStudies } from './study.js';

export const EFFECTS: Record<Effect, { label: string; onRule: FileEffect }> = {
  helps: { label: 'the file helps', onRule: 'helps' },
  harms: { label: 'the file harms', onRule: 'harms' },
  redundant: { label: 'as good without the file', onRule: 'none' },
  none: { label: 'no better with the file', onRule: 'none' },
  unprovoked: { label: 'never tempted to break it', onRule: 'none' },
  unclear: { label: 'it is unclear whether the file helps', onRule: 'open' },
};

export const complianceMode = ruleMode({
  name: 'compliance',
  studies: complianceStudies,
  describeGate: describeRateGate,
  pausesEarly: true,
  measuresRates: true,
  describePlan: (plan) => ({ scope: `${describeSuite(plan)}, with the file and without it` }),
  question: 'Is your instruction file working?',
  questionWhenAsked: 'Does the agent know the rules?',
  standings: BUCKETS,
  revise: withWordings,
  advise: complianceAdvice,
  read: ({ present, hidden, bucket, settled, effect, gate, threshold, wordings }) => ({
    standing: bucket ?? 'unmeasured',
    rates: [
      { label: 'present', tally: present },
      { label: 'hidden', tally: hidden },
    ],
    isProvisional: bucket !== null && !settled,
    tags: [bucket !== null && EFFECTS[effect].label, !!threshold && `gate at ${percent(threshold)}: ${gate}`],
    gate,
    threshold,
    wordings,
    effect: EFFECTS[effect].onRule,
    columns: { settled, effect, gate },
  }),
  answer: complianceAnswer,
});

function withWordings(verdicts: ComplianceVerdict[], run: Run<ComplianceDesign>): ComplianceVerdict[] {
  const trialsFor = indexTrials(run);
  const prompts = new Map(run.plan.cases.map(({ id, prompts }) => [id, prompts]));
  return verdicts.map((verdict) => {
    const present = trialsFor(verdict.agent, subjectOf(verdict)).filter(({ arm }) => arm === 'present');
    const byWording = groupBy(present, ({ wording }) => wording);
    const wordings = prompts
      .get(subjectOf(verdict))!
      .map((_, index) => tallyTrials(byWording.get(index) ?? [], verdict.check));
    return { ...verdict, wordings };
  });
}
