import { changesText } from '../../report/trend/changes.js';
import {
  advice,
  type AdviceContext,
  doubtingCheck,
  ONLY_KNOWN,
  remedyFor,
  stillLow,
  whyUnmeasured,
} from '../../report/trials/advice.js';
import type { Advice } from '../../report/trials/types.js';
import { count, percent, rateText } from '../../report/view/numbers.js';
import { bucketOf } from '../../stats/bucket.js';
import { judgedIn } from '../../stats/count.js';
import type { GateVerdict } from './design.js';

export function gateAdvice(verdict: GateVerdict, context: AdviceContext): Advice {
  const { gate, threshold, present, baseline } = verdict;
  if (baseline?.dropped) {
    const fall = `It dropped from ${rateText(baseline.tally)} in run ${baseline.run} to ${rateText(present)}.`;
    return advice('dropped', fall, changesText(baseline.changes), nextAfterDrop(verdict));
  }
  if (threshold === 0) return advice('exempt', 'Exempt from the gate by `min_compliance: 0`.');
  if (gate === 'pass') {
    const caveat = stillLow(present, context) || (context.kind === 'asked' && ONLY_KNOWN);
    return advice('gate-passed', `Meets the gate at ${percent(threshold)}.`, caveat);
  }
  const tooLittle = advice(
    'too-little-evidence',
    `${present.passed} of ${count(judgedIn(present), 'trial')} passed: too little to judge against ${percent(threshold)}.`,
    'Allow more trials: run it again with a higher `--budget`, `--max-calls` or `--max-runs`.',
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

function nextAfterDrop({ baseline, check }: GateVerdict): string {
  return baseline!.changes.some(({ what }) => what === 'instructions')
    ? 'Undo the edit to the instructions that the report shows.'
    : `To see whether the file still makes a difference to it, run \`agents-bench compliance --check ${check}\`.`;
}
