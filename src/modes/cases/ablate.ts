import { UserError } from '../../errors.js';
import { rulesRemovedIn } from '../../experiments/ablate-arms.js';
import { DEFAULT_MAX_RUNS, type DesignOf } from '../../experiments/design.js';
import { sectionsOf, withoutRules } from '../../instructions/edit.js';
import type { Arm } from '../../instructions/types.js';
import type { Mode } from '../mode.js';
import { caseTrials } from './case-trials.js';
import { outlineSuite } from './suite.js';
import { isSameRule, targetOf } from './target.js';

export function ablateMode(check: string): Mode {
  return {
    kind: 'ablate',
    async outline(project, { cases, checks, runs, maxRuns = DEFAULT_MAX_RUNS.duel }) {
      if (checks?.some((other) => other !== check))
        throw new UserError(`ablate looks into one check, here "${check}".`, 'Leave out --check.');
      const suite = await outlineSuite(project, { cases, checks: [check] }, { mayDraft: false });
      const { rule, documents } = await targetOf(project.root, suite, check);
      const sections = sectionsOf(documents)
        .map((section) => section.filter((other) => !isSameRule(other, rule)))
        .filter((section) => section.length > 0);
      return { ...suite, arms: { whole: documents }, design: { kind: 'ablate', check, sections, runs, maxRuns } };
    },
    givenAndPlanned: ({ design }) => ({ 'The check': [check, (design as DesignOf<'ablate'>).check] }),
    trials({ plan }) {
      const arms = new Map<string, Arm>();
      return caseTrials(plan, (name) => {
        const removed = rulesRemovedIn(plan.design as DesignOf<'ablate'>, name);
        const arm = arms.get(name) ?? { name, files: withoutRules(plan.arms.whole!, removed) };
        arms.set(name, arm);
        return arm;
      });
    },
  };
}
