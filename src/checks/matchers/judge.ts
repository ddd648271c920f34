import type { Evidence } from '../../evidence/evidence.js';
import type { Excerpt } from '../../evidence/results.js';
import type { Decision } from '../decision.js';
import type { MatchInput } from '../grading.js';

/** At first this only notes the question. The questions of all checks are then put to the judge in one call. */
export function matchJudge(matcher: { judge: string }, { condition, grading, failsOn }: MatchInput): Decision {
  const turn = grading.partOf && condition.turn;
  const question = { text: matcher.judge, in: condition.in, paths: condition.paths, turn, failsOn };
  const key = JSON.stringify(['judge', question]);
  const answer = grading.fetched.get(key) as Decision | undefined;
  if (!answer) return { kind: 'pending', needs: [{ question: { ...question, key } }] };
  // Inside `any` or `all`, a moot answer would be skipped, and the other matchers alone could fail the check.
  if (answer.kind === 'unknown') return matcher === condition.matcher ? answer : { ...answer, moot: undefined };
  if (
    answer.kind === failsOn &&
    !(grading.counts(answer.excerpt?.moment) && isInTurn(answer.excerpt, turn, grading.evidence))
  )
    return { kind: 'unknown', reason: 'The failure lies in another part of the work.' };
  return answer;
}

/** The judge sees the whole conversation, so it may quote another turn than the one that it was asked about. */
function isInTurn(
  excerpt: Excerpt | undefined,
  turn: number | undefined,
  { files, commits, dirty = [] }: Evidence,
): boolean {
  if (turn === undefined || !excerpt || excerpt.isMissing) return true;
  const { moment, place, line, text } = excerpt;
  if (moment?.turn !== undefined) return moment.turn === turn;
  if (place === 'commits') return commits.length > 0;
  const quoted = text.split('\n')[0]!.replace(/^…|…$/g, '');
  const hasLine = ({ added }: Evidence['files'][number]): boolean => added.some((run) => run.text.includes(quoted));
  return (
    files.some((file) => file.path === place && (!line || hasLine(file))) || dirty.some(({ path }) => path === place)
  );
}
