import type { Violation, WorkSource } from '../../audit/types.js';
import { UserError } from '../../errors.js';
import { hasPlan, runFoldersIn } from '../../ledger/locate.js';
import { unlessDamaged } from '../../ledger/read.js';
import type { Check } from '../../suite/types.js';
import { refuseUnknown } from '../../text/nearest.js';
import { readAudit } from './mode.js';

export interface FoundViolation {
  violation: Violation;
  source: WorkSource;
  check: Check;
  conversations?: string;
}

/**
 * Finds a check's violation in the work whose id starts with `id`, in the latest audit that has it. Without `id`, it is
 * the latest one in a conversation, or else in a commit.
 */
export function findViolation(reportsFolder: string, checkId: string, id = ''): FoundViolation {
  const audits = runFoldersIn(reportsFolder)
    .filter((folder) => !hasPlan(folder))
    .reverse()
    .map((folder) => unlessDamaged(() => readAudit(folder)))
    .filter((audit) => audit !== undefined);
  if (audits.length === 0) throw new UserError('There is no stored audit here.', 'Run "agents-bench audit" first.');
  for (const [{ results }, { checks, conversations }] of audits) {
    const found = results
      .filter(({ check, source }) => check === checkId && source !== 'diff')
      .flatMap(({ source, violations }) => violations.map((violation) => ({ source, violation })))
      .filter(({ violation }) => violation.id.startsWith(id));
    const exact = found.find(({ violation }) => violation.id === id);
    if (id && !exact && found.length > 1)
      throw new UserError(
        `${found.length} ids start with "${id}".`,
        `Give more of it, as in ${found[0]!.violation.id}.`,
      );
    const one = exact ?? found[0];
    if (one) return { ...one, check: checks.find((check) => check.id === checkId)!, conversations };
  }
  refuseUnknown(
    'check',
    [checkId],
    audits.flatMap(([, { checks }]) => checks),
  );
  throw new UserError(
    `No stored audit has a violation of "${checkId}" in ${id ? `"${id}"` : 'a conversation or a commit'}.`,
    'Run "agents-bench audit". It shows this command beside each violation.',
  );
}
