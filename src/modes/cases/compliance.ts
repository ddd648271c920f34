import { DEFAULT_MAX_RUNS, DEFAULT_MIN_COMPLIANCE, type DesignOf } from '../../experiments/design.js';
import { refuseIdleGate, refuseUnrelated } from '../../report/trend/baseline.js';
import type { Baseline } from '../../report/trend/types.js';
import type { Case } from '../../suite/types.js';
import type { Mode } from '../mode.js';
import { caseTrials } from './case-trials.js';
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
    givenAndPlanned: ({ design }) => ({
      '--min-compliance': [minCompliance, (design as DesignOf<'compliance'>).minCompliance],
    }),
    trials: ({ plan }) => caseTrials(plan),
  };
}

export function checkMode(given?: number, baseline?: Baseline): Mode {
  const minCompliance = given ?? DEFAULT_MIN_COMPLIANCE;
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
    givenAndPlanned: (plan) => ({
      '--min-compliance': [given, (plan.design as DesignOf<'check'>).minCompliance],
      '--baseline': [baseline?.run, plan.baseline?.run],
    }),
    admit: (agents) => baseline && refuseUnrelated(baseline, { agents: agents.map(({ identity }) => identity), cases }),
    trials: ({ plan }) => caseTrials(plan),
  };
}
