import type { Evidence } from '../evidence/evidence.js';
import type { CheckResult } from '../evidence/results.js';
import { conditionsOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';
import { addedLinesOf, fencedCodeOf } from './code-items.js';
import { didWork } from './decide.js';
import { type Decision, needsOf, type Occasion, type Question } from './decision.js';
import type { Graders } from './graders.js';
import { askJudge } from './judge/ask.js';
import { replyItemsOf } from './reply-items.js';
import { decideInTime } from './time-limit.js';
import { Timeline } from './timeline.js';
import type { Grading } from './grading.js';

/** Gives each check its outcome, by id. A command is run, or the judge called, only if an outcome depends on it. */
export async function gradeChecks(
  checks: readonly Check[],
  evidence: Evidence,
  graders: Partial<Graders>,
): Promise<Record<string, CheckResult>> {
  const forAll = resultForAll(evidence);
  if (forAll) return Object.fromEntries(checks.map(({ id }) => [id, { ...forAll }]));
  const decisions = await decideAll(checks, gradingOf(checks, evidence, graders));
  return Object.fromEntries(checks.map(({ id }, index) => [id, resultOf(decisions[index]!)]));
}

export async function decideAll(
  checks: readonly Check[],
  grading: Grading,
): Promise<(Decision & { modelJudged?: true })[]> {
  const unjudged = await decideWithoutJudge(checks, grading);
  const questions = needsOf(unjudged).flatMap((need) => ('question' in need ? need.question : []));
  if (questions.length === 0) return unjudged;
  await fetchAnswers(questions, grading);
  const judged = await decideWithoutJudge(
    checks.filter((_, index) => unjudged[index]!.kind === 'pending'),
    grading,
  );
  return unjudged.map((decision) =>
    decision.kind === 'pending' ? { ...judged.shift()!, modelJudged: true } : decision,
  );
}

export function gradingOf(
  checks: readonly Check[],
  evidence: Evidence,
  graders: Partial<Graders> = {},
  timeline = new Timeline(evidence),
): Grading {
  const conditions = checks.flatMap(conditionsOf);
  const readsCode = conditions.some((condition) => condition.in === 'code');
  return {
    evidence,
    graders,
    timeline,
    counts: (moment) => !moment?.isInherited,
    replies: replyItemsOf(evidence),
    addedLines: readsCode ? evidence.files.flatMap(addedLinesOf) : [],
    fencedCode:
      readsCode && evidence.files.length === 0 && !checks.every(({ isStanding }) => isStanding)
        ? repliesOf(evidence).flatMap(fencedCodeOf)
        : [],
    fetched: new Map(),
  };
}

/** Any decision that is still pending afterwards needs the judge. */
export async function decideWithoutJudge(checks: readonly Check[], grading: Grading): Promise<Decision[]> {
  let decisions = decideInTime(checks, grading);
  for (;;) {
    const fetches = decisions.map((decision) => needsOf([decision]).filter((need) => 'fetch' in need));
    const parses = fetches.flat().filter(({ cost }) => cost === 'parse');
    // Each check runs one command at a time, since its result may make the next one unnecessary.
    const due = parses.length > 0 ? parses : fetches.flatMap((needs) => needs.slice(0, 1));
    if (due.length === 0) return decisions;
    for (const need of due) await need.fetch();
    const open = checks.filter((_, index) => fetches[index]!.length > 0);
    const again = decideInTime(open, grading);
    decisions = decisions.map((decision, index) => (fetches[index]!.length > 0 ? again.shift()! : decision));
  }
}

function resultForAll(evidence: Evidence): CheckResult | undefined {
  const { ending } = evidence;
  if (ending.kind === 'outage') return { outcome: 'outage', reason: `${ending.cause}: ${ending.detail}` };
  if (ending.kind === 'cut-short')
    return { outcome: 'notExercised', reason: `The reply was cut short: ${ending.detail}` };
  const isEmpty = ending.kind === 'completed' && repliesOf(evidence).join('').trim() === '' && !didWork(evidence);
  return isEmpty ? { outcome: 'notExercised', reason: 'The agent gave no reply and did no work.' } : undefined;
}

function repliesOf({ turns, answer }: Evidence): string[] {
  return turns?.map((turn) => turn.answer) ?? [answer];
}

async function fetchAnswers(asked: Question[], grading: Grading): Promise<void> {
  const questions = [...new Map(asked.map((question) => [question.key, question])).values()];
  const answers = await askJudge(questions, grading);
  questions.forEach(({ key }, index) => grading.fetched.set(key, answers[index]));
}

export function resultOf(decision: Decision & { modelJudged?: true }): CheckResult {
  return { ...outcomeOf(decision), ...(decision.modelJudged && { modelJudged: true }) };
}

function outcomeOf(decision: Decision): CheckResult {
  switch (decision.kind) {
    case 'yes':
    case 'no':
      return {
        outcome: decision.kind === 'yes' ? 'passed' : 'failed',
        ...(decision.excerpt && { excerpt: decision.excerpt }),
        ...(decision.occasions && { occasions: countsOf(decision.occasions) }),
      };
    case 'unknown':
      return { outcome: 'notExercised', reason: decision.reason };
    case 'outage':
      return { outcome: 'outage', reason: decision.reason };
    case 'pending':
      throw new Error('A check still waits for the judge after its one call.');
  }
}

function countsOf(occasions: Occasion[]): CheckResult['occasions'] {
  const passed = occasions.filter((occasion) => occasion.passed).length;
  return { passed, failed: occasions.length - passed };
}
