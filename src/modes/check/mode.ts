import { describeRateGate } from '../../experiments/suite-gate.js';
import { patchBetween } from '../../instructions/patch.js';
import { documentsOf } from '../../ledger/documents.js';
import { comparable } from '../../report/trend/changes.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import { percent, rateText } from '../../report/view/numbers.js';
import { FAILS_GATE, NO_VERDICT } from '../../report/view/standings.js';
import { EFFECTS } from '../compliance/mode.js';
import { gateAdvice } from './advice.js';
import { againstBaseline } from './baseline.js';
import { checkStudies } from './study.js';

export const checkMode = ruleMode({
  name: 'check',
  studies: checkStudies,
  describeGate: describeRateGate,
  pausesEarly: true,
  measuresRates: true,
  describePlan: (plan) => ({
    scope: `${describeSuite(plan)}, gated at ${percent(plan.design.minCompliance)}`,
    series: null,
  }),
  question: 'Do the rules meet the gate?',
  standings: {
    fail: FAILS_GATE,
    dropped: { tone: 'bad', label: 'Dropped', meaning: 'followed less than in the baseline run' },
    ...NO_VERDICT,
    pass: { tone: 'good', label: 'Passes the gate', meaning: 'followed often enough for its threshold' },
    exempt: { tone: 'none', symbol: '–', label: 'Exempt', meaning: 'left out of the gate' },
  },
  revise: againstBaseline,
  advise: gateAdvice,
  read: ({ present, gate, threshold, baseline, effect }) => ({
    standing: baseline?.dropped ? 'dropped' : threshold === 0 ? 'exempt' : gate,
    rates: [{ label: 'present', tally: present }],
    tags: [threshold > 0 && `gate at ${percent(threshold)}`, baseline && `was ${rateText(baseline.tally)}`],
    gate,
    threshold,
    effect: effect && EFFECTS[effect].onRule,
    columns: { gate },
  }),
  // A gate whose checks are all exempt passes without a trial.
  needsNoTrials: ({ results }) => results.length > 0 && results.every(({ gate }) => gate === 'pass'),
  answer: ({ among, all }) => `The gate passes${among('exempt') ? `, with ${among('exempt')} of ${all} exempt` : ''}.`,
  moreView: (_, { plan }) => ({
    legend: 'The dashed line is the threshold. The gate allows a margin on each side of it, so a bar may cross it.',
    edits: plan.baseline && [
      {
        title: 'Edits since the baseline',
        patch: patchBetween(...comparable(plan.baseline.instructions, documentsOf(plan))),
      },
    ],
  }),
});
