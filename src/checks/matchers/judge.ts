import type { Finding } from '../finding.js';
import type { Scope } from '../trial.js';

/** Only asks. The questions of all checks are gathered and put in one call. */
export function matchJudge({ judge: text }: { judge: string }, { condition, trial }: Scope): Finding {
  const key = JSON.stringify(['judge', text, condition.in, condition.paths]);
  const answer = trial.fetched.get(key) as Finding | undefined;
  return answer ?? { kind: 'pending', needs: [{ question: { key, text, in: condition.in, paths: condition.paths } }] };
}
