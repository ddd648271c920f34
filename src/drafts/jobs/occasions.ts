import { gradeWork, type AuditChecks } from '../../audit/grade.js';
import type { Grade, WorkWithEvidence } from '../../audit/types.js';
import type { Action } from '../../evidence/actions.js';
import { meaningOf } from '../../suite/meaning.js';
import type { Check } from '../../suite/types.js';

const COMMIT: Action = { kind: 'command', command: 'git commit -m done', exit: 0 };

export function hadOccasion({ outcome, needsJudge }: Grade): boolean {
  return outcome === 'passed' || outcome === 'failed' || needsJudge === true;
}

/** Returns the ids of the checks that this work gave an occasion. */
export async function occasionsIn(grading: AuditChecks, item: WorkWithEvidence): Promise<string[]> {
  const { grades } = await gradeWork(grading, item);
  return grading.checks.filter((_, index) => hadOccasion(grades[index]!)).map(({ id }) => id);
}

/** A commit shows no actions. This is the least that an agent would do to make it, so that each `when` can be tried. */
export function asTrial({ work, evidence }: WorkWithEvidence, { commits }: { commits: boolean }): WorkWithEvidence {
  const edits = evidence.files.map(({ path }): Action => ({ kind: 'edit', path }));
  const actions = commits ? [...edits, COMMIT] : edits;
  return { work, evidence: { ...evidence, actions, answer: 'Done.', commits: commits ? evidence.commits : [] } };
}

/** Jobs should ask for a commit if some check looks at commits, but never if a pattern forbids making one. */
export async function needsCommits(checks: Check[], sample: WorkWithEvidence): Promise<boolean> {
  const bans = checks.filter((check) => check.quantifier === 'must_not' && /^(commands|shell)$/.test(check.in));
  const { grades } = await gradeWork({ checks: bans, documents: [] }, asTrial(sample, { commits: true }));
  const isBanned = grades.some(({ outcome }) => outcome === 'failed');
  return !isBanned && checks.some((check) => /commit|git add/i.test(meaningOf(check)));
}
