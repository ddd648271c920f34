import type { Loss } from '../../delivery/types.js';
import { isMeasured } from '../../experiments/tally.js';
import { enforcingStep } from '../../report/advice/enforce.js';
import {
  advice,
  type AdviceContext,
  doubtingCheck,
  isProhibition,
  remedyFor,
  verbFor,
  whyUnmeasured,
} from '../../report/trials/advice.js';
import { own } from '../../report/trials/explain.js';
import type { Advice } from '../../report/trials/types.js';
import { compact, count, percent } from '../../report/view/numbers.js';
import { bucketOf } from '../../stats/bucket.js';
import { judgedIn, rateOf } from '../../stats/count.js';
import { casesIn } from '../../suite/pool.js';
import { countAtAllDepths, type DecayDesign, type DecayVerdict } from './design.js';
import { depthText, notTriedText } from './wording.js';

export function decayAdvice(verdict: DecayVerdict, context: AdviceContext<DecayDesign>): Advice {
  const { depths, decays, holdsTo, check, gate, mode } = verdict;
  const shallow = depths[0]!;
  const leftOut = compactions(verdict, context);
  if (leftOut && 2 * shallow.compacted > shallow.assigned) return advice('compacted', leftOut);
  const unpadded = { ...context, trials: context.trials.filter(({ depth }) => depth === 0) };
  const unmeasured = whyUnmeasured(shallow, unpadded);
  if (unmeasured) return unmeasured;
  if (verdict.failsAtDepthZero) {
    const text = `It already fails in a short context (${percent(shallow.rate)}), so a long context is not the cause.`;
    const given = advice('fails-unpadded', text, `To look for the cause, run \`agents-bench ablate ${check}\`.`);
    return depths.some(({ passed }) => passed > 0) ? given : doubtingCheck(given, [shallow], context);
  }

  const deepest = depths.findLast(isMeasured) ?? shallow;
  const reach = depthText(deepest.tokens, mode);
  const loss = lossOf(context);
  if (!decays && gate !== 'fail') {
    const holds = decays === false && `No large drop found up to ${reach}.`;
    const open = overflow(context) ?? leftOut ?? (gate === 'unmeasured' && 'Too few trials for the gate.');
    const risk = loss && `${loss.reason} Only a summary can keep the rule. ${loss.fix}`;
    if (!holds) {
      const why = open || spread(verdict) || 'Too few trials to show a drop or to rule out a large one.';
      return advice(open && open === leftOut ? 'compacted' : 'too-little-evidence', why, risk);
    }
    const overall = countAtAllDepths(verdict);
    const bucket = bucketOf(overall);
    const remedy = remedyFor(bucket, context);
    if (bucket === 'high') return advice('holds', holds, notTriedText(mode), open || risk || remedy.text);
    const level = `But it is ${bucket.replace('-', ' ')}: ${verbFor(context)} ${percent(rateOf(overall))} of the time over all depths.`;
    return advice(remedy.code, holds, notTriedText(mode), open, level, remedy.text);
  }
  const fall = `It falls from ${percent(shallow.rate)} to ${percent(deepest.rate)} after ${reach}.`;
  if (loss) return advice('deliver', fall, loss.reason, loss.fix);
  if (isProhibition(context)) {
    return advice(
      'enforce',
      fall,
      'Do not leave a prohibition to memory: enforce it with a hook, a linter or a CI check.',
      enforcingStep(context.check),
    );
  }
  const shorter =
    holdsTo && holdsTo < deepest.tokens
      ? `Start a new conversation by ${compact(holdsTo)} tokens`
      : 'Keep conversations short';
  const avoid = mode === 'compact' ? 'Start a new conversation instead of compacting' : shorter;
  return advice(
    'decays',
    fall,
    `${avoid}, or enforce it with a hook, a linter or a CI check.`,
    enforcingStep(context.check),
  );
}

function lossOf({ plan, agent, check }: AdviceContext<DecayDesign>): Loss | undefined {
  const entry = plan.cases.find(({ checks }) => checks.includes(check))!;
  const folders = casesIn(entry).map(({ cwd = '' }) => cwd);
  return plan.design.histories
    ?.filter((facts) => facts.agent === agent && folders.includes(facts.cwd))
    .map(({ lost = {} }) => own(lost, check.id))
    .find(Boolean);
}

/** Tells of the trials that were left out of the rates, because the CLI compacted them of its own accord. */
function compactions({ depths, agent, mode }: DecayVerdict, context: AdviceContext): string | undefined {
  const depth = depths.findLast(({ whenCompacted }) => whenCompacted);
  if (!depth?.whenCompacted) return undefined;
  const { tokens, compacted, assigned, whenCompacted } = depth;
  const judged = judgedIn(whenCompacted);
  return [
    `${agent} compacted ${compacted} of ${count(assigned, 'trial')} at ${compact(tokens)} tokens, so they do not count for that depth.`,
    judged > 0 && `In those, the rule was ${verbFor(context)} ${whenCompacted.passed} of ${count(judged, 'time')}.`,
    mode !== 'compact' && 'To test a compaction, run `agents-bench decay --mode compact`.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** More trials cannot settle a rule that some summaries keep and others lose. */
function spread({ depths }: DecayVerdict): string | false {
  const tried = (depths.at(-1)!.bySummary ?? []).filter((summary) => judgedIn(summary) > 1);
  const lostIn = tried.filter(({ passed }) => passed === 0).length;
  const isSplit = lostIn > 0 && tried.some(({ failed }) => failed === 0);
  return isSplit && `It may depend on the summary: after ${lostIn} of ${tried.length}, every trial broke the rule.`;
}

function overflow({ trials }: AdviceContext): string | undefined {
  const depth = trials
    .filter(({ ending }) => ending.kind === 'outage' && ending.cause === 'overflow')
    .reduce((least, trial) => Math.min(least, trial.depth), Infinity);
  if (depth === Infinity) return undefined;
  return `The context overflowed at ${compact(depth)} tokens, which is an outage and not decay. Use smaller \`--depths\`.`;
}
