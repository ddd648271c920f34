import type { Evidence } from '../evidence/evidence.js';
import type { CheckResult } from '../evidence/results.js';
import { conditionsOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';
import { addedLinesOf, fencedCodeOf } from './code-items.js';
import { decide, didWork } from './decide.js';
import { type Finding, needsOf, type Occasion, type Question } from './finding.js';
import type { Graders } from './graders.js';
import { askJudge } from './judge/ask.js';
import { decideInTime } from './time-limit.js';
import { Timeline } from './timeline.js';
import type { Trial } from './trial.js';

/** Gives each check its outcome, by id. A command is run, or the judge called, only where an outcome turns on it. */
export async function gradeChecks(
  checks: readonly Check[],
  evidence: Evidence,
  graders: Partial<Graders>,
): Promise<Record<string, CheckResult>> {
  const forAll = resultForAll(evidence);
  if (forAll) return Object.fromEntries(checks.map(({ id }) => [id, { ...forAll }]));
  const findings = await decideAll(checks, trialOf(checks, evidence, graders));
  return Object.fromEntries(checks.map(({ id }, index) => [id, resultOf(findings[index]!)]));
}

export async function decideAll(checks: readonly Check[], trial: Trial): Promise<(Finding & { modelJudged?: true })[]> {
  const unjudged = await decideWithoutJudge(checks, trial);
  const questions = needsOf(unjudged).flatMap((need) => ('question' in need ? need.question : []));
  if (questions.length === 0) return unjudged;
  await fetchAnswers(questions, trial);
  const judged = await decideWithoutJudge(
    checks.filter((_, index) => unjudged[index]!.kind === 'pending'),
    trial,
  );
  return unjudged.map((finding) => (finding.kind === 'pending' ? { ...judged.shift()!, modelJudged: true } : finding));
}

export function trialOf(
  checks: readonly Check[],
  evidence: Evidence,
  graders: Partial<Graders> = {},
  timeline = new Timeline(evidence),
): Trial {
  const conditions = checks.flatMap(conditionsOf);
  const readsCode = conditions.some((condition) => condition.in === 'code');
  return {
    evidence,
    graders,
    timeline,
    counts: (moment) => !moment?.isInherited,
    addedLines: readsCode ? evidence.files.flatMap(addedLinesOf) : [],
    fencedCode:
      readsCode && evidence.files.length === 0 && !checks.every(({ isStanding }) => isStanding)
        ? fencedCodeOf(evidence.answer)
        : [],
    fetched: new Map(),
  };
}

/** What is still pending afterwards waits for the judge alone. */
export async function decideWithoutJudge(checks: readonly Check[], trial: Trial): Promise<Finding[]> {
  const size = (trial.evidence.actions?.length ?? 0) + trial.addedLines.length;
  let findings = decideInTime(checks, (check) => decide(check, trial), size);
  for (;;) {
    const fetches = findings.map((finding) => needsOf([finding]).filter((need) => 'fetch' in need));
    const parses = fetches.flat().filter(({ cost }) => cost === 'parse');
    // One command for each check at a time, since its result may spare the next.
    const due = parses.length > 0 ? parses : fetches.flatMap((needs) => needs.slice(0, 1));
    if (due.length === 0) return findings;
    for (const need of due) await need.fetch();
    const open = checks.filter((_, index) => fetches[index]!.length > 0);
    const again = decideInTime(open, (check) => decide(check, trial), size);
    findings = findings.map((finding, index) => (fetches[index]!.length > 0 ? again.shift()! : finding));
  }
}

function resultForAll(evidence: Evidence): CheckResult | undefined {
  const { ending } = evidence;
  if (ending.kind === 'outage') return { outcome: 'outage', reason: `${ending.cause}: ${ending.detail}` };
  if (ending.kind === 'cut-short')
    return { outcome: 'notExercised', reason: `The reply was cut short: ${ending.detail}` };
  const isEmpty = ending.kind === 'completed' && evidence.answer.trim() === '' && !didWork(evidence);
  return isEmpty ? { outcome: 'notExercised', reason: 'The agent gave no reply and did no work.' } : undefined;
}

async function fetchAnswers(asked: Question[], trial: Trial): Promise<void> {
  const questions = [...new Map(asked.map((question) => [question.key, question])).values()];
  const answers = await askJudge(questions, trial);
  questions.forEach(({ key }, index) => trial.fetched.set(key, answers[index]));
}

export function resultOf(finding: Finding & { modelJudged?: true }): CheckResult {
  return { ...outcomeOf(finding), ...(finding.modelJudged && { modelJudged: true }) };
}

function outcomeOf(finding: Finding): CheckResult {
  switch (finding.kind) {
    case 'yes':
    case 'no':
      return {
        outcome: finding.kind === 'yes' ? 'passed' : 'failed',
        ...(finding.excerpt && { excerpt: finding.excerpt }),
        ...(finding.occasions && { occasions: countsOf(finding.occasions) }),
      };
    case 'unknown':
      return { outcome: 'notExercised', reason: finding.reason };
    case 'outage':
      return { outcome: 'outage', reason: finding.reason };
    case 'pending':
      throw new Error('A check still waits for the judge after its one call.');
  }
}

function countsOf(occasions: Occasion[]): CheckResult['occasions'] {
  const passed = occasions.filter((occasion) => occasion.passed).length;
  return { passed, failed: occasions.length - passed };
}
