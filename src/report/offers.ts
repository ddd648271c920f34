import type { DesignOf, Edit } from '../experiments/design.js';
import type { CompareVerdict, ImproveVerdict } from '../experiments/types.js';
import { trialsOf } from '../ledger/read.js';
import type { Run } from '../ledger/types.js';
import { enforcementOf } from './enforcement.js';
import type { Offer, Summary } from './types.js';

const ENFORCE_BELOW = 0.5;

/** A check whose quote is gone is undelivered, so each patch calls for an edit of the cases too. */
const REWRITE = { file: 'rewrite.patch', what: 'The rewrite', next: 'Then quote the new wording under `rule:`.' };
const PRUNE = {
  file: 'prune.patch',
  what: 'The redundant rules taken out',
  next: 'Then delete their checks, or only the `rule:` of each.',
};

export function offersOf(summary: Summary): Offer[] {
  return 'offers' in summary ? summary.offers : [];
}

/** No patch comes of a run that stopped early: the other rules may not have been checked. */
export function improveOffers(
  run: Run,
  design: DesignOf<'improve'>,
  results: (CompareVerdict | ImproveVerdict)[],
  stopped: boolean,
): Offer[] {
  const verdict = results.find((result) => 'winner' in result);
  if (!verdict) return [];
  const patch = !stopped && verdict.winner && verdict.regressions.length === 0 && run.plan.patches?.[verdict.winner];
  const holder = run.plan.cases.find(({ id }) => id === verdict.case);
  const check = holder?.checks.find(({ id }) => id === design.check);
  const needsEnforcing = design.decays || (verdict.before.rate ?? 1) < ENFORCE_BELOW;
  const places = trialsOf(run).flatMap(({ results }) => results[design.check]?.excerpt?.place ?? []);
  return [
    ...(patch ? [patchOffer(REWRITE, patch, results)] : []),
    ...(check && needsEnforcing ? enforcementOf(check, places, holder?.cwd) : []),
  ];
}

/** A rule goes only once its own checks are shown to hold without it. */
export function pruneOffers(
  { plan }: Run,
  edit: Edit | undefined,
  results: CompareVerdict[],
  stopped: boolean,
): Offer[] {
  const patch = plan.patches?.after;
  const holds = ({ check, change }: CompareVerdict): boolean =>
    change !== 'worse' && (change !== 'unclear' || edit?.pruned?.includes(check) === false);
  return patch && results.every(holds) && !stopped ? [patchOffer(PRUNE, patch, results)] : [];
}

function patchOffer({ file, what, next }: typeof PRUNE, content: string, results: CompareVerdict[]): Offer {
  const open = results.filter(({ change }) => change === 'unclear').map(({ check }) => check);
  const caveat = open.length > 0 ? ` Its effect on ${open.join(', ')} is still unclear.` : '';
  return { file, content, text: `${what}, as a patch for \`git apply\` at the repo's root. ${next}${caveat}` };
}
