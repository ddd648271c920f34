import { UserError } from '../../errors.js';
import { DUEL_MAX_RUNS } from '../../experiments/schedule.js';
import { sectionsOf, withoutRules } from '../../instructions/edit.js';
import type { Arm } from '../../instructions/types.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import { isSameRule, targetOf } from '../../pipeline/cases/target.js';
import type { Planner } from '../../pipeline/planner.js';
import { rulesRemovedIn } from './arms.js';
import type { AblateDesign } from './design.js';
import { ablateMode } from './mode.js';

export function ablatePlanner(check: string): Planner<AblateDesign> {
  return {
    mode: ablateMode,
    check,
    async outline(project, { cases, checks, runs, maxRuns = DUEL_MAX_RUNS }) {
      if (checks?.some((other) => other !== check))
        throw new UserError(`ablate looks into one check, here "${check}".`, 'Leave out --check.');
      const suite = await outlineSuite(project, { cases, checks: [check] }, { mayDraft: false });
      const { rule, documents } = await targetOf(project.root, suite, check);
      const sections = sectionsOf(documents)
        .map((section) => section.filter((other) => !isSameRule(other, rule)))
        .filter((section) => section.length > 0);
      return { ...suite, arms: { whole: documents }, design: { kind: 'ablate', check, sections, runs, maxRuns } };
    },
    givenAndPlanned: ({ design }) => ({ 'The check': [check, design.check] }),
    trials({ plan }) {
      const arms = new Map<string, Arm>();
      return caseTrials(plan, (name) => {
        const removed = rulesRemovedIn(plan.design, name);
        const arm = arms.get(name) ?? { name, files: withoutRules(plan.arms.whole!, removed) };
        arms.set(name, arm);
        return arm;
      });
    },
  };
}
