import { inPoints } from '../../experiments/suite-gate.js';
import { isMeasured } from '../../experiments/tally.js';
import { ruleMode } from '../../report/trials/rule-mode.js';
import { describeSuite } from '../../report/trials/trial-mode.js';
import { compact, points } from '../../report/view/numbers.js';
import { FAILS_GATE, NO_VERDICT, type StandingText } from '../../report/view/standings.js';
import { bucketOf } from '../../stats/bucket.js';
import type { Count } from '../../stats/count.js';
import { gateMargins } from '../../stats/gate.js';
import { casesIn } from '../../suite/pool.js';
import { decayAdvice } from './advice.js';
import { decayByType, typeTable } from './by-type.js';
import { countAtAllDepths, type DecayDesign, type DecayVerdict, isSummarised } from './design.js';
import { decayStudies } from './study.js';
import { SUMMARIES } from './summaries.js';
import { decayNotes, modesText, notTriedText, whereText } from './wording.js';

const STANDINGS = {
  fail: FAILS_GATE,
  decays: { tone: 'bad', label: 'Decays', meaning: 'followed less in a long context' },
  'fails-unpadded': {
    tone: 'warn',
    label: 'Fails from the start',
    shortLabel: 'fails at 0',
    meaning: 'not followed even in a short context',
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
  mostSummaries({ design, cases }) {
    const folders = new Set(cases.flatMap(casesIn).map(({ cwd = '' }) => cwd));
    return design.padding?.mode === 'compact' ? folders.size * Math.min(SUMMARIES, design.runs ?? SUMMARIES) : 0;
  },
  isUnderTest: ({ compacted, depth }, { padding }) => !compacted || isSummarised(depth, padding?.mode),
  pausesEarly: true,
  measuresRates: true,
  describePlan: (plan) => ({
    scope: `${describeSuite(plan)}, at depths of ${[...new Set([0, ...plan.design.depths])].map(compact).join(', ')} tokens (${modesText(plan.design)})`,
    series: 'depth',
  }),
  question: 'Do the rules survive a long context?',
  questionWhenAsked: 'Does the agent still know the rules in a long context?',
  standings: STANDINGS,
  advise: decayAdvice,
  read(verdict) {
    const { depths, drop, holdsTo, failsAtDepthZero, gate, mode } = verdict;
    const rates = depths.map(({ tokens, ...tally }) => ({
      label: compact(tokens),
      depth: tokens,
      tally,
      compacted: tally.compacted,
      isSummarised: isSummarised(tokens, mode),
    }));
    const reach = mode === 'compact' ? 'after compacting' : 'to';
    const leftOut = depths.reduce((sum, depth) => sum + (depth.whenCompacted ? depth.compacted : 0), 0);
    const curveTags = [
      drop !== null && points(-drop),
      !!holdsTo && `no drop seen ${reach} ${compact(holdsTo)}`,
      leftOut > 0 && `${leftOut} compacted`,
    ];
    return {
      standing: standingKeyOf(verdict),
      rates,
      main: rates.findLast(({ tally }) => isMeasured(tally)),
      current: currentOf(verdict),
      tags: [...(failsAtDepthZero ? [] : curveTags), gate && `gate: ${gate}`],
      gate,
      columns: { gate },
    };
  },
  moreResults: (results, run) => ({ byType: decayByType(results), notes: decayNotes(run) }),
  answer({ among, outOfAll, ending }, { results }) {
    const modes = [...new Set(results.map(({ mode }) => mode))];
    const low = among('holds-low', 'fails-unpadded');
    const lowAnyway = low > 0 ? `; ${low} ${low === 1 ? 'is' : 'are'} low from the start` : '';
    return `${outOfAll(among('decays'), 'decays', 'decay')} ${whereText(results)}${lowAnyway}${ending} ${notTriedText(...modes)}`;
  },
  moreView: ({ byType, agents, results }) => ({
    curve:
      results[0]?.mode === 'compact'
        ? { title: 'Decay curves', column: 'compacted', unit: 'tokens before the compaction' }
        : { title: 'Decay curves', column: 'tokens', unit: 'tokens before the prompt' },
    tables: [typeTable(byType, agents.length > 1)],
  }),
});

function describeDropGate({ maxDrop }: DecayDesign): string | undefined {
  if (maxDrop === undefined) return undefined;
  const { lower, upper } = gateMargins(maxDrop);
  return `Rules that drop by ${inPoints(lower)} points or less pass the gate, and one that drops by ${inPoints(upper)} or more fails it, in 95% of runs. In between, either can happen.`;
}

/**
 * The trials of all depths together tell how well a rule is followed, unless it is followed less at depth. Then the
 * many trials at depth 0 would hide that. While that is open, the deepest depth must not speak against them either.
 */
function currentOf(verdict: DecayVerdict): Count | undefined {
  const { decays, gate, failsAtDepthZero, depths } = verdict;
  if (decays || gate === 'fail' || failsAtDepthZero) return undefined;
  const deepest = depths.findLast(isMeasured);
  return decays === false || (deepest && bucketOf(deepest) === 'high') ? countAtAllDepths(verdict) : undefined;
}

function standingKeyOf(verdict: DecayVerdict): keyof typeof STANDINGS {
  if (verdict.gate === 'fail' && !verdict.decays) return 'fail';
  if (verdict.failsAtDepthZero) return 'fails-unpadded';
  if (verdict.decays !== false) return verdict.decays ? 'decays' : 'unclear';
  const bucket = bucketOf(countAtAllDepths(verdict));
  return bucket === 'high' ? 'holds' : bucket === 'medium' ? 'holds-medium' : 'holds-low';
}
