import { inPoints } from '../../experiments/suite-gate.js';
import { isMeasured } from '../../experiments/tally.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import { compact, points } from '../../report/view/numbers.js';
import { FAILS_GATE, NO_VERDICT, type StandingText } from '../../report/view/standings.js';
import { bucketOf } from '../../stats/bucket.js';
import { gateMargins } from '../../stats/gate.js';
import { decayAdvice } from './advice.js';
import { decayByType, typeTable } from './by-type.js';
import { countAtAllDepths, type DecayDesign, type DecayVerdict } from './design.js';
import { decayStudies } from './study.js';

const STANDINGS = {
  fail: FAILS_GATE,
  decays: { tone: 'bad', label: 'Decays', meaning: 'followed less in a long context' },
  'fails-unpadded': {
    tone: 'warn',
    label: 'Fails from the start',
    shortLabel: 'fails at 0',
    meaning: 'not followed even with no padding',
  },
  'holds-low': {
    tone: 'warn',
    label: 'Low throughout',
    meaning: 'no large drop found, but followed under 70% of the time',
  },
  'holds-medium': {
    tone: 'fair',
    label: 'Medium throughout',
    meaning: 'no large drop found, but followed under 90% of the time',
  },
  ...NO_VERDICT,
  holds: { tone: 'good', label: 'Holds', meaning: 'no large drop found, and followed 90% of the time or more' },
} satisfies Record<string, StandingText>;

export const decayMode = ruleMode({
  name: 'decay',
  studies: decayStudies,
  describeGate: describeDropGate,
  doesWorse: ({ depths }, { depth }) => depth > 0 && depth === Math.max(...depths),
  pausesEarly: true,
  measuresRates: true,
  describePlan: (plan) => ({
    scope: `${describeSuite(plan)}, at depths of ${[...new Set([0, ...plan.design.depths])].map(compact).join(', ')} tokens`,
    series: 'depth',
  }),
  question: 'Do the rules survive a long context?',
  questionWhenAsked: 'Does the agent still know the rules in a long context?',
  standings: STANDINGS,
  advise: decayAdvice,
  read(verdict) {
    const { depths, drop, holdsTo, failsAtDepthZero, gate } = verdict;
    const rates = depths.map(({ tokens, ...tally }) => ({ label: compact(tokens), depth: tokens, tally }));
    const curveTags = [drop !== null && points(-drop), !!holdsTo && `no drop seen to ${compact(holdsTo)}`];
    return {
      standing: standingKeyOf(verdict),
      rates,
      main: rates.findLast(({ tally }) => isMeasured(tally)),
      tags: [...(failsAtDepthZero ? [] : curveTags), gate && `gate: ${gate}`],
      gate,
      columns: { gate },
    };
  },
  moreResults: (results) => ({ byType: decayByType(results) }),
  answer({ among, outOfAll, ending }) {
    const low = among('holds-low', 'fails-unpadded');
    const lowAnyway = low > 0 ? `; ${low} ${low === 1 ? 'is' : 'are'} low from the start` : '';
    return `${outOfAll(among('decays'), 'decays', 'decay')} in a long context${lowAnyway}${ending}`;
  },
  moreView: ({ byType, agents }) => ({
    curve: { title: 'Decay curves', column: 'tokens', unit: 'tokens of padding' },
    tables: [typeTable(byType, agents.length > 1)],
  }),
});

function describeDropGate({ maxDrop }: DecayDesign): string | undefined {
  if (maxDrop === undefined) return undefined;
  const { lower, upper } = gateMargins(maxDrop);
  return `Rules that drop by ${inPoints(lower)} points or less pass the gate, and one that drops by ${inPoints(upper)} or more fails it, in 95% of runs. In between, either can happen.`;
}

function standingKeyOf(verdict: DecayVerdict): keyof typeof STANDINGS {
  if (verdict.gate === 'fail' && !verdict.decays) return 'fail';
  if (verdict.failsAtDepthZero) return 'fails-unpadded';
  if (verdict.decays !== false) return verdict.decays ? 'decays' : 'unclear';
  const bucket = bucketOf(countAtAllDepths(verdict));
  return bucket === 'high' ? 'holds' : bucket === 'medium' ? 'holds-medium' : 'holds-low';
}
