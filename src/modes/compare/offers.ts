import type { Plan } from '../../ledger/types.js';
import type { Offer } from '../../report/view/view.js';
import type { CompareDesign, CompareVerdict } from './design.js';

/** A check whose quote is gone is undelivered, so `next` tells the user how to edit the cases along with the patch. */
interface PatchText {
  file: string;
  what: string;
  next: string;
}

const PRUNE = {
  file: 'prune.patch',
  what: 'The redundant rules taken out',
  next: 'Then delete their checks, or only the `rule:` of each.',
};

/** A rule goes only once its own checks are shown to hold without it. */
export function pruneOffers(plan: Plan<CompareDesign>, results: CompareVerdict[], stopped: boolean): Offer[] {
  const patch = plan.patches?.after;
  const holds = ({ check, change }: CompareVerdict): boolean =>
    change !== 'worse' && (change !== 'unclear' || plan.design.edit?.pruned?.includes(check) === false);
  return patch && results.every(holds) && !stopped ? [patchOffer(PRUNE, patch, results)] : [];
}

export function patchOffer({ file, what, next }: PatchText, content: string, results: CompareVerdict[]): Offer {
  const open = results.filter(({ change }) => change === 'unclear').map(({ check }) => check);
  const caveat = open.length > 0 ? ` Its effect on ${open.join(', ')} is still unclear.` : '';
  return { file, content, text: `${what}, as a patch for \`git apply\` at the repo's root. ${next}${caveat}` };
}
