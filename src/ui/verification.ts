import type { IntegrityCondition } from '../ledger/integrity.js';
import type { Verification } from '../stored/verify.js';
import { type Block, faint, sections, strong, text, toned, verbatim } from './layout/blocks.js';

const CONDITIONS: Record<IntegrityCondition, string> = {
  seal: 'The seal holds',
  reconciled: 'Plan and ledger reconcile',
  conditions: "Each trial ran under the plan's conditions",
  tallies: 'The tallies and CSV rows match the ledger',
};
const MOST_SHOWN = 10;

export function verificationBlocks({ run, ok, seal, problems }: Verification): Block[] {
  const conditions = Object.entries(CONDITIONS).flatMap(([condition, claim]) => {
    const found = problems.filter((problem) => problem.condition === condition);
    const isBroken = found.some(({ explained }) => !explained);
    const excuse = found.length > 0 && !isBroken ? ', but the run stopped early, so it ranks nothing' : '';
    return [
      text(
        isBroken ? `Not so: ${claim.toLowerCase()}` : claim + excuse,
        isBroken ? toned('bad', '✗ ') : toned('good', '✓ '),
      ),
      ...found.slice(0, MOST_SHOWN).map((problem) => text(problem.text, '    ')),
      ...(found.length > MOST_SHOWN ? [text(faint(`and ${found.length - MOST_SHOWN} more`), '    ')] : []),
    ];
  });
  const verdict = text(strong(`Run ${run} ${ok ? 'is verified' : 'failed verification'}.`));
  return sections(conditions, [verdict, ...(seal ? [verbatim(faint(`Seal: ${seal}`))] : [])]);
}
