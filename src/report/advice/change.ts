import { formatPlace } from '../../errors.js';
import type { AblateVerdict, CompareVerdict, ImproveVerdict } from '../../experiments/types.js';
import { isMeasured } from '../../experiments/tally.js';
import { bucketOf } from '../../stats/bucket.js';
import type { Advice } from '../types.js';
import { percent } from '../view/numbers.js';
import { advice, whyUnmeasured, type AdviceContext } from './context.js';

export function ablateAdvice(verdict: AblateVerdict, context: AdviceContext): Advice {
  const { cause, conflicts, present, alone, check } = verdict;
  const rates = `${percent(alone.rate)} alone and ${percent(present.rate)} in the whole file`;
  if (cause === 'conflict') {
    const places = conflicts.map(formatPlace).join(' and ');
    return advice('conflict', `It conflicts with ${places}. It is followed ${rates}.`, 'Reword or drop one side.');
  }
  if (cause === 'wording') {
    const next = `\`agents-bench improve ${check}\` tests rewrites.`;
    return advice('wording', `The other rules are not the cause: it is followed ${rates}.`, next);
  }
  if (isMeasured(present) && bucketOf(present) === 'high')
    return advice('followed', `Nothing to explain: it is followed ${percent(present.rate)} of the time.`);
  return whyUnmeasured(present, context) ?? advice('unclear', `No cause could be confirmed. It is followed ${rates}.`);
}

export function compareAdvice({ before, after, change }: CompareVerdict, context: AdviceContext): Advice {
  const rates = `from ${percent(before.rate)} to ${percent(after.rate)}`;
  if (change === 'worse') return advice('worse', `The edit takes it ${rates}. Undo that part, or reword it.`);
  if (change === 'better') return advice('better', `The edit takes it ${rates}.`);
  if (change === 'unchanged') return advice('unchanged', 'No change of 35 points or more.');
  return (
    whyUnmeasured(after, context) ?? advice('unclear', 'Too few trials to show a change or to rule out a large one.')
  );
}

export function improveAdvice(verdict: CompareVerdict | ImproveVerdict, context: AdviceContext): Advice {
  if (!('winner' in verdict)) return compareAdvice(verdict, context);
  const { winner, regressions, before, after, check } = verdict;
  if (winner === null) {
    const next = `If it must hold, enforce it with a linter, hook or CI check; \`agents-bench ablate ${check}\` looks for a conflict.`;
    return whyUnmeasured(before, context) ?? advice('no-gain', 'No rewrite was shown to do better.', next);
  }
  const gain = `On fresh trials, ${winner} takes it from ${percent(before.rate)} to ${percent(after.rate)}.`;
  if (regressions.length === 0) return advice('better', gain, 'No other check was shown to get worse.');
  return advice('trade-off', gain, `But it makes ${regressions.join(', ')} worse, so do not apply it as it is.`);
}
