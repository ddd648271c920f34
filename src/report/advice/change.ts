import { formatPlace } from '../../errors.js';
import type { AblateVerdict, CompareVerdict } from '../../experiments/types.js';
import type { Advice } from '../types.js';
import { percent } from '../view/numbers.js';
import { advice, whyUnmeasured, type AdviceContext } from './context.js';

export function ablateAdvice(verdict: AblateVerdict, context: AdviceContext): Advice {
  const { cause, conflicts, present, alone, check } = verdict;
  const rates = `${percent(alone.rate)} alone and ${percent(present.rate)} in the whole file`;
  if (cause === 'conflict') {
    const places = conflicts.map(formatPlace).join(' and ');
    return advice('conflict', `It conflicts with ${places}: it is followed ${rates}.`, 'Reword or drop one side.');
  }
  if (cause === 'wording') {
    const next = `\`agents-bench improve ${check}\` tests rewrites.`;
    return advice('wording', `The other rules are not the cause: it is followed ${rates}.`, next);
  }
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
