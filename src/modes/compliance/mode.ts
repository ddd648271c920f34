import { describeRateGate } from '../../experiments/suite-gate.js';
import type { Run } from '../../ledger/types.js';
import { indexTrials, tallyTrials } from '../../report/trials/records.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import { percent } from '../../report/view/numbers.js';
import { BUCKETS } from '../../report/view/standings.js';
import { subjectOf } from '../../suite/pool.js';
import { groupBy } from '../../text/group-by.js';
import { complianceAdvice } from './advice.js';
import type { ComplianceDesign, ComplianceVerdict, Effect } from './design.js';
import { complianceStudies } from './study.js';

const EFFECT_LABELS: Record<Effect, string> = {
  helps: 'the file helps',
  harms: 'the file harms',
  redundant: 'redundant',
  none: 'no effect',
  unprovoked: 'unprovoked',
  unclear: 'effect unclear',
};

export const complianceMode = ruleMode({
  name: 'compliance',
  studies: complianceStudies,
  describeGate: describeRateGate,
  pausesEarly: true,
  measuresRates: true,
  describePlan: (plan) => ({ scope: `${describeSuite(plan)}, with the instructions present and hidden` }),
  question: 'Does the agent follow the rules?',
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
    tags: [bucket !== null && EFFECT_LABELS[effect], !!threshold && `gate at ${percent(threshold)}: ${gate}`],
    ...{ gate, threshold, wordings },
    columns: { settled, effect, gate },
  }),
  answer({ findings, among, outOfAll, ending }) {
    const provisional = findings.filter(({ standing, isProvisional }) => standing.key === 'high' && isProvisional);
    const caveat = provisional.length > 0 ? `, ${provisional.length} provisionally` : '';
    return `${outOfAll(among('high'), 'passes', 'pass')} at least 90% of the time${caveat}${ending}`;
  },
  moreView: () => ({ legend: 'With the instructions present and hidden.' }),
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
