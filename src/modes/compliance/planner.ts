import { GATE_MAX_RUNS } from '../../experiments/suite-gate.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import type { Planner } from '../../pipeline/planner.js';
import type { ComplianceDesign } from './design.js';
import { complianceMode } from './mode.js';

const DEFAULT_MAX_RUNS = 30;

export function compliancePlanner(minCompliance?: number): Planner<ComplianceDesign> {
  return {
    mode: complianceMode,
    async outline(project, options) {
      const isGate = minCompliance !== undefined;
      const { runs, maxRuns = DEFAULT_MAX_RUNS } = options;
      const gateMaxRuns = isGate ? (options.maxRuns ?? GATE_MAX_RUNS) : undefined;
      const suite = await outlineSuite(project, options, { mayDraft: !isGate });
      return {
        ...suite,
        hasHiddenArm: true,
        design: { kind: 'compliance', minCompliance, runs, maxRuns, gateMaxRuns },
      };
    },
    givenAndPlanned: ({ design }) => ({ '--min-compliance': [minCompliance, design.minCompliance] }),
    trials: ({ plan }) => caseTrials(plan),
  };
}
