import { advice, type AdviceContext, stillLow, whyUnmeasured } from '../../report/trials/advice.js';
import type { Advice } from '../../report/trials/types.js';
import { percent } from '../../report/view/numbers.js';
import { compareAdvice } from '../compare/advice.js';
import type { CompareVerdict } from '../compare/design.js';
import { type ImproveDesign, isOnTarget } from './design.js';

export function improveAdvice(verdict: CompareVerdict, context: AdviceContext<ImproveDesign>): Advice {
  if (!isOnTarget(verdict)) return compareAdvice(verdict, context);
  const { rewrites = {} } = context.plan.design;
  const { winner, finalist, candidates, regressions, before, after } = verdict;
  const rates = `from ${percent(before.rate)} to ${percent(after.rate)} on fresh trials`;
  if (winner) {
    const gain = `The new wording takes it ${rates}.`;
    if (regressions.length === 0)
      return advice('improved', gain, stillLow(after, context), 'Put it in place of the old one.');
    return advice('regressed', gain, `But it makes ${regressions.join(', ')} worse, so no patch is offered.`);
  }
  const unmeasured = whyUnmeasured(finalist || candidates.length === 0 ? before : candidates[0]!.tally, context);
  if (unmeasured) return unmeasured;
  if (candidates.length === 0) {
    const tried = `No rewrite was tried: it failed ${before.failed} of ${before.assigned} trials.`;
    const next = before.failed > 0 ? [`To go on from those, run \`agents-bench improve ${verdict.check}\`.`] : [];
    return advice('not-rewritten', tried, ...next);
  }
  if (!finalist) return advice('unclear', 'The run ended before one rewrite was ahead of the others.');
  return advice(
    'no-gain',
    `No rewrite did better. The best, "${rewrites[finalist]}", went ${rates}.`,
    `To look for a rule that gets in its way, run \`agents-bench ablate ${verdict.check}\`.`,
  );
}
