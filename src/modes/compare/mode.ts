import { isMeasured } from '../../experiments/tally.js';
import { patchBetween } from '../../instructions/patch.js';
import type { Reading } from '../../report/trials/finding.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import { NO_VERDICT, type StandingText } from '../../report/view/standings.js';
import type { Gate } from '../../stats/gate.js';
import { compareAdvice, editNotes } from './advice.js';
import type { CompareVerdict } from './design.js';
import { pruneOffers } from './offers.js';
import { compareStudies } from './study.js';

export const CHANGES = {
  worse: { tone: 'bad', label: 'Worse', meaning: 'followed less after the edit' },
  ...NO_VERDICT,
  better: { tone: 'good', label: 'Better', meaning: 'followed more after the edit' },
  unchanged: { tone: 'good', label: 'Unchanged', meaning: 'a change of 35 points or more is ruled out' },
} satisfies Record<string, StandingText>;

export const compareMode = ruleMode({
  name: 'compare',
  studies: compareStudies,
  triesAnEdit: true,
  measuresRates: false,
  describePlan: (plan) => ({ scope: `${describeSuite(plan)}, before and after the edit` }),
  question: 'What did the edit change?',
  standings: CHANGES,
  isUnderTest: ({ arm }) => arm === 'after',
  advise: compareAdvice,
  read: (verdict) => ({ ...readChange(verdict), gate: gateOf(verdict) }),
  moreResults(results, { plan }, isStopped) {
    const offers = pruneOffers(plan, results, isStopped);
    return { edit: plan.design.edit, offers, notes: editNotes(plan.design.edit, offers) };
  },
  needsNoTrials: ({ edit, calls }) => edit?.isEmpty === true && calls === 0,
  answer: ({ among, all, ending }, { edit }) =>
    edit?.isEmpty
      ? 'The instruction files have not changed.'
      : `${among('worse')} of ${all} got worse and ${among('better')} got better${ending}`,
  moreView({ offers }, { plan: { arms, patches, instructions } }) {
    // A pruning is shown only as an offer, which is made only if it did no harm.
    const patch = arms.before && !patches ? patchBetween(arms.before, arms.after ?? instructions) : '';
    return { offers, edits: [{ title: 'The edit', patch }] };
  },
});

/** An edit after which a case gives nothing to judge must not pass. A job may lack an occasion by chance. */
function gateOf({ change, before, after }: CompareVerdict): Gate | undefined {
  if (change === 'worse') return 'fail';
  return isMeasured(before) && !isMeasured(after) && after.assigned > 0 && !after.onJobs ? 'unmeasured' : undefined;
}

export function readChange({ before, after, change }: CompareVerdict): Reading<keyof typeof CHANGES> {
  const main = { label: 'after', tally: after };
  return { standing: change, rates: [{ label: 'before', tally: before }, main], main };
}
