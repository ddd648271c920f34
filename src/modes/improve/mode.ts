import { ruleMode } from '../../report/trials/rule-mode.js';
import { count, missing, rateText } from '../../report/view/numbers.js';
import { symbols } from '../../report/view/standings.js';
import type { Cell, Table } from '../../report/view/tables.js';
import { judgedIn } from '../../stats/count.js';
import { clipLine } from '../../text/clip.js';
import type { CompareVerdict } from '../compare/design.js';
import { CHANGES, readChange } from '../compare/mode.js';
import { improveAdvice } from './advice.js';
import { isOnTarget } from './design.js';
import { improveOffers } from './offers.js';
import { RACE } from './race.js';
import { improveStudies } from './study.js';

export const improveMode = ruleMode({
  name: 'improve',
  studies: improveStudies,
  searches: true,
  triesAnEdit: true,
  doesWorse: (design, { arm }, check) => check === design.check && arm !== design.candidates?.[0],
  measuresRates: false,
  whyNotRegraded: 'whose trials were chosen by their outcomes',
  describePlan: ({ design }) => ({ scope: `rewrites of the rule behind ${design.check}` }),
  question: 'Does a rewrite do better?',
  standings: CHANGES,
  isUnderTest: ({ arm, stage }, design, check) =>
    check === design.check ? arm === 'present' : arm !== 'present' && stage !== RACE,
  advise: improveAdvice,
  read: (verdict) => ({
    ...readChange(verdict),
    // The instruction files still hold the old wording.
    current: judgedIn(verdict.before) > 0 ? verdict.before : undefined,
    isPressing: isOnTarget(verdict),
    rewrite: isOnTarget(verdict) ? verdict.wording : undefined,
  }),
  revise: (verdicts, { plan }) =>
    verdicts.map((verdict) =>
      isOnTarget(verdict) && verdict.winner ? { ...verdict, wording: plan.design.rewrites?.[verdict.winner] } : verdict,
    ),
  moreResults: (results, run, isStopped) => ({
    rewrites: run.plan.design.rewrites ?? {},
    offers: improveOffers(run, results, isStopped),
  }),
  answer({ open }, { results }) {
    if (results.some((result) => isOnTarget(result) && result.regressions.length > 0))
      return 'A rewrite does better, at the cost of other rules.';
    if (!results.some((result) => isOnTarget(result) && result.winner)) return 'No rewrite was shown to do better.';
    return `A rewrite does better${open > 0 ? `; its effect on ${count(open, 'other rule')} is unclear` : ''}.`;
  },
  moreView: ({ results, rewrites, offers, agents }) => ({
    offers,
    tables: rewriteTables(results, rewrites, agents.length > 1),
    // The verdicts are about a wording that the instruction files do not hold.
    instructions: undefined,
  }),
});

function rewriteTables(results: CompareVerdict[], rewrites: Record<string, string>, several: boolean): Table[] {
  return results.flatMap((result) => {
    if (!isOnTarget(result) || result.candidates.length === 0) return [];
    const fateOf = (arm: string): Cell => {
      if (arm === result.winner) return { text: `${symbols.good} confirmed`, tone: 'good' };
      return { text: arm === result.finalist ? 'not confirmed' : missing };
    };
    return {
      title: `Rewrites tried${several ? ` (${result.agent})` : ''}`,
      isLive: true,
      columns: ['Rewrite', 'Against the other rewrites', 'Against the old wording'],
      rows: result.candidates.map(({ arm, tally }) => [{ text: arm }, { text: rateText(tally) }, fateOf(arm)]),
      notes: result.candidates.map(({ arm }) => `${arm}: ${clipLine(rewrites[arm] ?? '', 400)}`),
    };
  });
}
