import { trialsOf } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import type { Offer } from '../../report/view/view.js';
import { subjectOf } from '../../suite/pool.js';
import type { CompareVerdict } from '../compare/design.js';
import { patchOffer } from '../compare/offers.js';
import { type ImproveDesign, isOnTarget } from './design.js';
import { enforcementOf } from './enforcement.js';

const ENFORCE_BELOW = 0.5;
const REWRITE = { file: 'rewrite.patch', what: 'The rewrite', next: 'Then quote the new wording under `rule:`.' };

/** No patch comes of a run that stopped early: the other rules may not have been checked. */
export function improveOffers(run: Run<ImproveDesign>, results: CompareVerdict[], stopped: boolean): Offer[] {
  const { design } = run.plan;
  const verdict = results.find(isOnTarget);
  if (!verdict) return [];
  const patch = !stopped && verdict.winner && verdict.regressions.length === 0 && run.plan.patches?.[verdict.winner];
  const holder = run.plan.cases.find(({ id }) => id === subjectOf(verdict));
  const check = holder?.checks.find(({ id }) => id === design.check);
  const needsEnforcing = design.decays || (verdict.before.rate ?? 1) < ENFORCE_BELOW;
  const places = trialsOf(run).flatMap(({ results }) => results[design.check]?.excerpt?.place ?? []);
  return [
    ...(patch ? [patchOffer(REWRITE, patch, results)] : []),
    ...(check && needsEnforcing ? enforcementOf(check, places, holder?.cwd) : []),
  ];
}
