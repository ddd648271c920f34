import { DEFAULT_MIN_COMPLIANCE, GATE_MAX_RUNS } from '../../experiments/suite-gate.js';
import type { Baseline } from '../../ledger/baseline.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import type { Planner } from '../../pipeline/planner.js';
import { refuseIdleGate, refuseUnrelated } from './baseline.js';
import type { CheckDesign } from './design.js';
import { checkMode } from './mode.js';

export function checkPlanner(given?: number, baseline?: Baseline): Planner<CheckDesign> {
  const minCompliance = given ?? DEFAULT_MIN_COMPLIANCE;
  if (baseline) refuseIdleGate(minCompliance);
  return {
    mode: checkMode,
    async outline(project, options) {
      const { runs, maxRuns = GATE_MAX_RUNS } = options;
      const suite = await outlineSuite(project, options, { mayDraft: false });
      return { ...suite, baseline, design: { kind: 'check', minCompliance, runs, maxRuns } };
    },
    givenAndPlanned: (plan) => ({
      '--min-compliance': [given, plan.design.minCompliance],
      '--baseline': [baseline?.run, plan.baseline?.run],
    }),
    admit(agents, { cases = [] }) {
      if (baseline) refuseUnrelated(baseline, { agents: agents.map(({ identity }) => identity), cases });
    },
    trials: ({ plan }) => caseTrials(plan),
  };
}
