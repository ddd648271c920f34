import { advice, type AdviceContext, stillLow, whyUnmeasured } from '../../report/trials/advice.js';
import type { Advice } from '../../report/trials/types.js';
import { percent } from '../../report/view/numbers.js';
import type { Offer } from '../../report/view/view.js';
import { listed } from '../../text/clip.js';
import type { CompareVerdict, Edit } from './design.js';

const NO_PRUNING =
  'No patch is offered: that takes a finished run in which no check gets worse, and those of the rules taken out are shown to hold.';

export function compareAdvice({ before, after, change }: CompareVerdict, context: AdviceContext): Advice {
  const rates = `from ${percent(before.rate)} to ${percent(after.rate)}`;
  if (change === 'worse')
    return advice('worse', `The edit takes it ${rates}. Undo the part of the edit that touches this rule.`);
  if (change === 'better') return advice('better', `The edit takes it ${rates}.`, stillLow(after, context));
  if (change === 'unchanged' && before.assigned === 0) return advice('unchanged', 'The files are the same.');
  if (change === 'unchanged')
    return advice('unchanged', 'The edit does not move it by 35 points or more.', stillLow(after, context));
  return (
    whyUnmeasured(after, context) ?? advice('unclear', 'Too few trials to show a change or to rule out a large one.')
  );
}

export function editNotes(edit: Edit | undefined, offers: Offer[]): string[] {
  if (!edit) return [];
  if (edit.isEmpty) return [`The instruction files, skills and hooks are the same as at ${edit.ref}.`];
  const { before, after } = edit.tokens;
  const what = edit.ref === undefined ? 'Without their redundant rules' : `Since ${edit.ref}`;
  return [
    `${what}, the instruction files go from ${before} to ${after} tokens (${after < before ? '' : '+'}${after - before}).`,
    ...(edit.config?.length ? [`The edit also changes skills, hooks or settings: ${listed(edit.config)}.`] : []),
    ...(edit.ref === undefined && offers.length === 0 ? [NO_PRUNING] : []),
  ];
}
