import { formatPlace } from '../../errors.js';
import type { DesignOf, Edit } from '../../experiments/design.js';
import type { AblateVerdict, CompareVerdict, ImproveVerdict } from '../../experiments/types.js';
import { isMeasured } from '../../experiments/tally.js';
import { bucketOf } from '../../stats/bucket.js';
import type { Advice, Offer } from '../types.js';
import { percent } from '../view/numbers.js';
import { advice, stillLow, verbFor, whyUnmeasured, type AdviceContext } from './context.js';

const NO_PRUNING =
  'No patch is offered: that takes a finished run in which no check gets worse, and those of the rules taken out are shown to hold.';

export function ablateAdvice(verdict: AblateVerdict, context: AdviceContext): Advice {
  const { cause, conflicts, present, alone, check } = verdict;
  const verb = verbFor(context);
  const rates = `${verb} ${percent(alone.rate)} alone and ${percent(present.rate)} in the whole file`;
  if (cause === 'conflict') {
    const places = conflicts.map(formatPlace).join(' and ');
    return advice('conflict', `It conflicts with ${places}. It is ${rates}.`, 'Reword or drop one side.');
  }
  if (cause === 'wording') {
    const next = `\`agents-bench improve ${check}\` tests rewrites.`;
    return advice('wording', `The other rules are not the cause: it is ${rates}.`, next);
  }
  if (isMeasured(present) && bucketOf(present) === 'high')
    return advice('followed', `Nothing to explain: it is ${verb} ${percent(present.rate)} of the time.`);
  return whyUnmeasured(present, context) ?? advice('unclear', `No cause could be confirmed. It is ${rates}.`);
}

export function compareAdvice({ before, after, change }: CompareVerdict, context: AdviceContext): Advice {
  const rates = `from ${percent(before.rate)} to ${percent(after.rate)}`;
  if (change === 'worse') return advice('worse', `The edit takes it ${rates}. Undo that part, or reword it.`);
  if (change === 'better') return advice('better', `The edit takes it ${rates}.`, stillLow(after, context));
  if (change === 'unchanged' && before.assigned === 0) return advice('unchanged', 'The files are the same.');
  if (change === 'unchanged') return advice('unchanged', 'No change of 35 points or more.', stillLow(after, context));
  return (
    whyUnmeasured(after, context) ?? advice('unclear', 'Too few trials to show a change or to rule out a large one.')
  );
}

export function improveAdvice({ rewrites = {} }: DesignOf<'improve'>): typeof compareAdvice {
  return (verdict: CompareVerdict | ImproveVerdict, context) => {
    if (!('winner' in verdict)) return compareAdvice(verdict, context);
    const { winner, finalist, candidates, regressions, before, after } = verdict;
    const rates = `from ${percent(before.rate)} to ${percent(after.rate)} on fresh trials`;
    if (winner) {
      const gain = `"${rewrites[winner]}" takes it ${rates}.`;
      if (regressions.length === 0) return advice('improved', gain, stillLow(after, context));
      return advice('regressed', gain, `But it makes ${regressions.join(', ')} worse, so no patch is offered.`);
    }
    const unmeasured = whyUnmeasured(finalist || candidates.length === 0 ? before : candidates[0]!.tally, context);
    if (unmeasured) return unmeasured;
    if (candidates.length === 0) {
      const tried = `No rewrite was tried: it failed ${before.failed} of ${before.assigned} trials.`;
      const next = before.failed > 0 ? [`\`agents-bench improve ${verdict.check}\` goes on from those.`] : [];
      return advice('not-rewritten', tried, ...next);
    }
    if (!finalist) return advice('unclear', 'The race between the rewrites did not end.');
    return advice('no-gain', `No rewrite did better. The best, "${rewrites[finalist]}", went ${rates}.`);
  };
}

export function editNotes(edit: Edit | undefined, offers: Offer[]): string[] {
  if (!edit) return [];
  if (edit.isEmpty) return [`The instruction files are the same as at ${edit.ref}.`];
  const { before, after } = edit.tokens;
  const what = edit.ref === undefined ? 'Without their redundant rules' : `Since ${edit.ref}`;
  return [
    `${what}, the instruction files go from ${before} to ${after} tokens (${after < before ? '' : '+'}${after - before}).`,
    ...(edit.ref === undefined && offers.length === 0 ? [NO_PRUNING] : []),
  ];
}
