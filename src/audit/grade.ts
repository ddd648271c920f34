import type { Decision, Occasion } from '../checks/decision.js';
import { decideAll, resultOf, gradingOf } from '../checks/grade.js';
import type { Graders } from '../checks/graders.js';
import { occasionsOf } from '../checks/occasions.js';
import { Timeline } from '../checks/timeline.js';
import type { Moment } from '../evidence/moment.js';
import type { Check } from '../suite/types.js';
import { groupBy } from '../text/group-by.js';
import { withoutQuotedRules } from './git/changes.js';
import { lackedIn, type QuotedRule } from './lacked.js';
import { type Circumstance, CONTEXT_BANDS, type Grade, type GradedWork, type WorkWithEvidence } from './types.js';
import { violationOf } from './violation.js';

export interface AuditChecks {
  checks: Check[];
  /** These are the paths of the instruction files and of what they import. */
  documents: string[];
  /** Given each check's rule, a violation says whether its actor lacked the rule. */
  rules?: Map<string, QuotedRule>;
}

const BAND_TOKENS = 50_000;

export async function gradeWork(
  { checks, documents, rules }: AuditChecks,
  item: WorkWithEvidence,
  judge?: Graders['judge'],
): Promise<GradedWork> {
  const { work, steps } = item;
  const evidence = { ...item.evidence, files: withoutQuotedRules(item.evidence.files, documents) };
  const grading = gradingOf(checks, evidence, { judge }, new Timeline(evidence, steps));
  const decisions = await decideAll(checks, grading);
  const grades = decisions.map(async (decision, index): Promise<Grade> => {
    if (decision.kind !== 'yes' && decision.kind !== 'no') return ungraded(decision, !judge);
    const check = checks[index]!;
    const { outcome, occasions = { passed: Number(outcome === 'passed'), failed: Number(outcome === 'failed') } } =
      resultOf(decision);
    const tried = evidence.actions
      ? await occasionsOf(check, decision, grading, keyOf)
      : [{ passed: outcome === 'passed' }];
    const violation = outcome === 'failed' ? violationOf(check, decision.excerpt, item) : undefined;
    const [rule, excerpt] = [rules?.get(check.id), decision.excerpt];
    const lacked = violation && rule && excerpt && lackedIn(item, { check, excerpt }, { rule, documents });
    return {
      outcome,
      occasions,
      circumstances: circumstancesOf(tried, work.agent),
      violation: violation && { ...violation, lacked },
    };
  });
  return { ...work, grades: await Promise.all(grades) };
}

function ungraded(decision: Decision & { modelJudged?: true }, lacksJudge: boolean): Grade {
  const { outcome, reason } = resultOf(decision);
  if (decision.modelJudged && lacksJudge) return { outcome, needsJudge: true };
  return decision.kind === 'unknown' && decision.moot ? { outcome } : { outcome, reason };
}

function circumstancesAt({ context, afterCompaction, actor }: Moment): Circumstance[] {
  const band = context && CONTEXT_BANDS[Math.min(Math.floor(context / BAND_TOKENS), CONTEXT_BANDS.length - 1)];
  return [
    ...(band ? [{ by: 'context', value: band } as const] : []),
    { by: 'compaction', value: afterCompaction ? 'after a compaction' : 'before any compaction' },
    { by: 'actor', value: actor ? 'subagent' : 'main agent' },
  ];
}

function keyOf(moment: Moment): string {
  return circumstancesAt(moment)
    .map(({ value }) => value)
    .join();
}

/** The work counts once under each circumstance, and fails there if any of its occasions there does. */
function circumstancesOf(occasions: Occasion[], agent: string | undefined): Grade['circumstances'] {
  const all = occasions.flatMap(({ moment, passed }) =>
    [...(agent ? [{ by: 'agent', value: agent } as const] : []), ...(moment ? circumstancesAt(moment) : [])].map(
      (circumstance) => ({ ...circumstance, passed }),
    ),
  );
  return [...groupBy(all, ({ by, value }) => `${by}/${value}`).values()].map(
    (group) => group.find(({ passed }) => !passed) ?? group[0]!,
  );
}
