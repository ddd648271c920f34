import { isMeasured } from '../../experiments/tally.js';
import {
  advice,
  type AdviceContext,
  doubtingCheck,
  isProhibition,
  remedyFor,
  verbFor,
  whyUnmeasured,
} from '../../report/trials/advice.js';
import type { Advice } from '../../report/trials/types.js';
import { compact, percent } from '../../report/view/numbers.js';
import { bucketOf } from '../../stats/bucket.js';
import { rateOf } from '../../stats/count.js';
import { countAtAllDepths, type DecayVerdict } from './design.js';

export function decayAdvice(verdict: DecayVerdict, context: AdviceContext): Advice {
  const { depths, decays, holdsTo, check, gate } = verdict;
  const shallow = depths[0]!;
  const unpadded = { ...context, trials: context.trials.filter(({ depth }) => depth === 0) };
  const unmeasured = whyUnmeasured(shallow, unpadded);
  if (unmeasured) return unmeasured;
  if (verdict.failsAtDepthZero) {
    const text = `It already fails with no padding (${percent(shallow.rate)}), so a long context is not the cause.`;
    const given = advice('fails-unpadded', text, `\`agents-bench ablate ${check}\` looks for the cause.`);
    return depths.some(({ passed }) => passed > 0) ? given : doubtingCheck(given, [shallow], context);
  }

  const deepest = depths.findLast(isMeasured) ?? shallow;
  const reach = `${compact(deepest.tokens)} tokens`;
  if (!decays && gate !== 'fail') {
    const holds = decays === false && `No large drop found up to ${reach}.`;
    const open = overflow(context) ?? (gate === 'unmeasured' && 'Too few trials for the gate.');
    if (!holds)
      return advice('too-little-evidence', open || 'Too few trials to show a drop or to rule out a large one.');
    const overall = countAtAllDepths(verdict);
    const bucket = bucketOf(overall);
    const remedy = remedyFor(bucket, context);
    if (bucket === 'high') return advice('holds', holds, open || remedy.text);
    const level = `But it is ${bucket.replace('-', ' ')}: ${verbFor(context)} ${percent(rateOf(overall))} of the time over all depths.`;
    return advice(remedy.code, holds, open, level, remedy.text);
  }
  const fall = `It falls from ${percent(shallow.rate)} to ${percent(deepest.rate)} by ${reach}.`;
  if (isProhibition(context)) {
    return advice(
      'enforce',
      fall,
      'Do not leave a prohibition to memory: enforce it with a hook, a linter or a CI check.',
    );
  }
  const shorter =
    holdsTo && holdsTo < deepest.tokens
      ? `start a new conversation by ${compact(holdsTo)} tokens`
      : 'keep conversations short';
  return advice('decays', fall, `Enforce it with a hook, a linter or a CI check, or ${shorter}.`);
}

function overflow({ trials }: AdviceContext): string | undefined {
  const depth = trials
    .filter(({ ending }) => ending.kind === 'outage' && ending.cause === 'overflow')
    .reduce((least, trial) => Math.min(least, trial.depth), Infinity);
  if (depth === Infinity) return undefined;
  return `The context overflowed at ${compact(depth)} tokens, which is an outage and not decay. Use smaller \`--depths\`.`;
}
