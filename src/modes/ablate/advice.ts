import { formatPlace } from '../../errors.js';
import { isMeasured } from '../../experiments/tally.js';
import { advice, type AdviceContext, verbFor, whyUnmeasured } from '../../report/trials/advice.js';
import type { Advice } from '../../report/trials/types.js';
import { percent } from '../../report/view/numbers.js';
import { bucketOf } from '../../stats/bucket.js';
import type { AblateVerdict } from './design.js';

export function ablateAdvice(verdict: AblateVerdict, context: AdviceContext): Advice {
  const { cause, conflicts, present, alone, check } = verdict;
  const verb = verbFor(context);
  const rates = `${verb} ${percent(alone.rate)} alone and ${percent(present.rate)} in the whole file`;
  if (cause === 'conflict') {
    const places = conflicts.map(formatPlace).join(' and ');
    return advice(
      'conflict',
      `It conflicts with ${places}. It is ${rates}.`,
      `Reword ${places} so that it leaves room for this rule.`,
    );
  }
  if (cause === 'wording') {
    const next = `To have other wordings written and tested, run \`agents-bench improve ${check}\`.`;
    return advice('wording', `The other rules are not the cause: it is ${rates}.`, next);
  }
  if (isMeasured(present) && bucketOf(present) === 'high')
    return advice('followed', `Nothing to explain: it is ${verb} ${percent(present.rate)} of the time.`);
  return whyUnmeasured(present, context) ?? advice('unclear', `No cause could be confirmed. It is ${rates}.`);
}
