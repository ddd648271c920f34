import type { GateVerdict } from '../../experiments/types.js';
import { bucketOf } from '../../stats/bucket.js';
import { judgedIn } from '../../stats/count.js';
import { changesText } from '../trend/changes.js';
import type { AgainstBaseline } from '../trend/types.js';
import type { Advice } from '../types.js';
import { count, percent, rateText } from '../view/numbers.js';
import { remedyFor } from './compliance.js';
import { advice, doubtingCheck, ONLY_KNOWN, stillLow, whyUnmeasured, type AdviceContext } from './context.js';

export function gateAdvice(verdict: GateVerdict & AgainstBaseline, context: AdviceContext): Advice {
  const { gate, threshold, present, baseline } = verdict;
  if (baseline?.dropped) {
    const fall = `It dropped from ${rateText(baseline.tally)} in run ${baseline.run} to ${rateText(present)}.`;
    return advice('dropped', fall, changesText(baseline.changes));
  }
  if (threshold === 0) return advice('exempt', 'Exempt from the gate by `min_compliance: 0`.');
  if (gate === 'pass') {
    const caveat = stillLow(present, context) || (context.kind === 'asked' && ONLY_KNOWN);
    return advice('gate-passed', `Meets the gate at ${percent(threshold)}.`, caveat);
  }
  const tooLittle = advice(
    'too-little-evidence',
    `${present.passed} of ${count(judgedIn(present), 'trial')} passed: too little to judge against ${percent(threshold)}.`,
    'Allow more trials with `--budget`, `--max-calls` or `--max-runs`.',
  );
  if (gate === 'unmeasured') return doubtingCheck(whyUnmeasured(present, context) ?? tooLittle, [present], context);
  const bucket = bucketOf(present);
  const remedy = remedyFor(bucket === 'high' ? 'medium' : bucket, context);
  return doubtingCheck(
    advice(remedy.code, `Below the gate at ${percent(threshold)}.`, remedy.text),
    [present],
    context,
  );
}
