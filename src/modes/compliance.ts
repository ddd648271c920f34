import { DEFAULT_MAX_RUNS } from '../experiments/design.js';
import { refuseIdleGate, refuseUnrelated } from '../report/trend/baseline.js';
import type { Baseline } from '../report/trend/types.js';
import type { Case } from '../suite/types.js';
import { caseTrials } from './case-trials.js';
import type { Mode } from './mode.js';
import { outlineSuite } from './suite.js';

export function complianceMode(minCompliance?: number): Mode {
  return {
    kind: 'compliance',
    async outline(project, options) {
      const isGate = minCompliance !== undefined;
      const { runs, maxRuns = DEFAULT_MAX_RUNS.compliance } = options;
      const gateMaxRuns = isGate ? (options.maxRuns ?? DEFAULT_MAX_RUNS.gate) : undefined;
      const suite = await outlineSuite(project, options, { mayDraft: !isGate });
      return { ...suite, design: { kind: 'compliance', minCompliance, runs, maxRuns, gateMaxRuns } };
    },
    trials: ({ plan }) => caseTrials(plan),
  };
}

export function checkMode(minCompliance: number, baseline?: Baseline): Mode {
  if (baseline) refuseIdleGate(minCompliance);
  let cases: Case[] = [];
  return {
    kind: 'check',
    async outline(project, options) {
      const { runs, maxRuns = DEFAULT_MAX_RUNS.gate } = options;
      const suite = await outlineSuite(project, options, { mayDraft: false });
      cases = suite.cases ?? [];
      return { ...suite, baseline, design: { kind: 'check', minCompliance, runs, maxRuns } };
    },
    admit: (agents) => baseline && refuseUnrelated(baseline, { agents: agents.map(({ identity }) => identity), cases }),
    trials: ({ plan }) => caseTrials(plan),
  };
}
