import type { Decision } from '../decision.js';
import type { Scope } from '../grading.js';

/** At first this only notes the question. The questions of all checks are then put to the judge in one call. */
export function matchJudge(matcher: { judge: string }, { condition, grading, failsOn }: Scope): Decision {
  const question = { text: matcher.judge, in: condition.in, paths: condition.paths, failsOn };
  const key = JSON.stringify(['judge', question]);
  const answer = grading.fetched.get(key) as Decision | undefined;
  if (!answer) return { kind: 'pending', needs: [{ question: { ...question, key } }] };
  // Inside `any` or `all`, a moot answer would be skipped, and the other matchers alone could fail the check.
  if (answer.kind === 'unknown') return matcher === condition.matcher ? answer : { ...answer, moot: undefined };
  if (answer.kind === failsOn && !grading.counts(answer.excerpt?.moment))
    return { kind: 'unknown', reason: 'The failure lies in another part of the work.' };
  return answer;
}
