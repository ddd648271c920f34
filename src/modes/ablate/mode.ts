import { ruleMode } from '../../report/trials/rule-mode.js';
import { count } from '../../report/view/numbers.js';
import { NO_VERDICT } from '../../report/view/standings.js';
import { ablateAdvice } from './advice.js';
import { rulesRemovedIn } from './arms.js';
import { ablateStudies } from './study.js';

export const ablateMode = ruleMode({
  name: 'ablate',
  studies: ablateStudies,
  searches: true,
  doesWorse: (design, { arm }) => !rulesRemovedIn(design, arm).includes(design.sections.flat()[0]!),
  measuresRates: false,
  whyNotRegraded: 'whose trials were chosen by their outcomes',
  describePlan: ({ design }) => ({
    scope: `${design.check}, alone and among ${count(design.sections.length, 'section')}`,
  }),
  question: 'Why is this rule not followed?',
  questionWhenAsked: 'Why is this rule not known?',
  standings: {
    conflict: { tone: 'bad', label: 'Conflict', meaning: 'another rule gets in its way' },
    wording: { tone: 'warn', label: 'Wording', meaning: 'no better with the other rules gone' },
    ...NO_VERDICT,
  },
  advise: ablateAdvice,
  read: ({ cause, conflicts, present, alone }) => ({
    standing: cause,
    rates: [
      { label: 'present', tally: present },
      { label: 'alone', tally: alone },
    ],
    conflicts,
  }),
  answer({ among, isOnlyAsked }, { results }) {
    if (among('conflict') > 0) return 'Another rule gets in its way.';
    if (results.every(({ advice }) => advice.code === 'followed'))
      return `It is ${isOnlyAsked ? 'known' : 'followed'}: there is nothing to explain.`;
    return among('wording') > 0 ? 'The cause is its own wording.' : 'No cause could be confirmed.';
  },
});
