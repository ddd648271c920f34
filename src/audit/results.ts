import { needsJudge } from '../checks/needs.js';
import { lackedOf } from '../delivery/blame.js';
import { tallyOf } from '../experiments/tally.js';
import type { Tally } from '../experiments/types.js';
import { locateQuote } from '../instructions/locate.js';
import type { InstructionFile } from '../instructions/types.js';
import { fixedInterval } from '../stats/interval.js';
import type { Check } from '../suite/types.js';
import { clip } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
import type { IsOlderThanRule } from './rule-age.js';
import { withoutSecrets } from './secrets.js';
import { type AuditResult, type Grade, type GradedWork, SOURCES } from './types.js';

const MOST_VIOLATIONS = 100;
const LONGEST_EXCERPT = 300;
const LONGEST_REQUEST = 2000;

/** Returns one result for each check and each source that has any work. No text in them holds a secret. */
export async function resultsOf(
  checks: readonly Check[],
  works: readonly GradedWork[],
  isOlder: IsOlderThanRule,
  documents: readonly InstructionFile[],
): Promise<AuditResult[]> {
  const bySource = groupBy(works, ({ source }) => source);
  const results = checks.flatMap((check, index) => {
    const located = check.rule ? locateQuote(documents, check.rule) : undefined;
    return SOURCES.filter((source) => bySource.has(source)).map((source): AuditResult => {
      const byAge = groupBy(bySource.get(source)!, (work) => isOlder(work, check));
      const [older, grades] = [true, false].map((key) => (byAge.get(key) ?? []).map((work) => work.grades[index]!)) as [
        Grade[],
        Grade[],
      ];
      const sum = (side: 'passed' | 'failed'): number =>
        grades.reduce((total, { occasions }) => total + (occasions?.[side] ?? 0), 0);
      return {
        check: check.id,
        kind: needsJudge(check) ? 'judged' : 'watched',
        source,
        rule: located && 'found' in located ? located.found : null,
        tally: tallyOfGrades(grades),
        occasions: { passed: sum('passed'), failed: sum('failed') },
        beforeRule: tallyOfGrades(older),
        violations: grades
          .flatMap(({ violation }) => violation ?? [])
          .sort((a, b) => b.at.localeCompare(a.at) || a.id.localeCompare(b.id))
          .slice(0, MOST_VIOLATIONS),
        lacked: lackedOf(grades.map(({ violation }) => violation?.lacked)),
        breakdown: breakdownOf(grades),
        unknown: unknownOf(grades),
      };
    });
  });
  return redacted(results);
}

function tallyOfGrades(grades: readonly Grade[]): Tally {
  return tallyOf({ ordered: grades.map(({ outcome }) => ({ outcome })), unordered: [] }, 'outcome', fixedInterval);
}

function breakdownOf(grades: readonly Grade[]): AuditResult['breakdown'] {
  const groups = groupBy(
    grades.flatMap(({ circumstances = [] }) => circumstances),
    ({ by, value }) => `${by}/${value}`,
  );
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, group]) => {
      const passed = group.filter((one) => one.passed).length;
      return { by: group[0]!.by, value: group[0]!.value, passed, failed: group.length - passed };
    });
}

function unknownOf(grades: readonly Grade[]): AuditResult['unknown'] {
  const reasons = grades.flatMap(({ reason }) => reason ?? []);
  // Reasons of one kind differ in the command or the path that they name.
  const kinds = groupBy(reasons.sort(), (reason) => reason.replace(/".*"|\S*[./]\w\S*/gs, ''));
  const [commonest] = [...kinds.values()].sort((a, b) => b.length - a.length);
  return commonest && { count: reasons.length, reason: commonest[0]! };
}

/** Each scan has a cost, so the texts are collected in one pass and replaced in a second. */
async function redacted(results: readonly AuditResult[]): Promise<AuditResult[]> {
  const texts: string[] = [];
  for (const result of results) withTexts(result, (text) => (texts.push(text), text));
  const masked = (await withoutSecrets(texts)).values();
  return results.map((result) => withTexts(result, (_, longest) => clip(masked.next().value!, longest)));
}

/** Returns a copy of a result in which each text that may hold a secret has gone through `change`. */
function withTexts(result: AuditResult, change: (text: string, longest: number) => string): AuditResult {
  const { source, violations, unknown } = result;
  return {
    ...result,
    violations: violations.map(({ text, request, askedFor, file, ...violation }) => ({
      ...violation,
      text: change(text, LONGEST_EXCERPT),
      request: request && change(request, LONGEST_REQUEST),
      askedFor: askedFor && change(askedFor, LONGEST_EXCERPT),
      // A path from git is in the repo for all to see, and an annotation needs it whole.
      file: file && source === 'conversations' ? change(file, LONGEST_EXCERPT) : file,
    })),
    unknown: unknown && { ...unknown, reason: change(unknown.reason, LONGEST_EXCERPT) },
  };
}
