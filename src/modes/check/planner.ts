import { DEFAULT_MIN_COMPLIANCE, GATE_MAX_RUNS } from '../../experiments/suite-gate.js';
import type { Baseline } from '../../ledger/baseline.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { latestResults } from '../../pipeline/cases/latest-results.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import type { Planner } from '../../pipeline/planner.js';
import type { ComplianceVerdict } from '../compliance/design.js';
import { complianceMode } from '../compliance/mode.js';
import { refuseIdleGate, refuseUnrelated } from './baseline.js';
import { type CheckDesign, effectsIn } from './design.js';
import { checkMode } from './mode.js';

export function checkPlanner(given?: number, baseline?: Baseline): Planner<CheckDesign> {
  const minCompliance = given ?? DEFAULT_MIN_COMPLIANCE;
  if (baseline) refuseIdleGate(minCompliance);
  return {
    mode: checkMode,
    async outline(project, options) {
      const { runs, maxRuns = GATE_MAX_RUNS } = options;
      const suite = await outlineSuite(project, options, { mayDraft: false });
      const earlier = latestResults<ComplianceVerdict>(project.reportsFolder, suite, [complianceMode]);
      const effects = effectsIn(earlier.map(({ result }) => result));
      return { ...suite, baseline, design: { kind: 'check', minCompliance, runs, maxRuns, effects } };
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
