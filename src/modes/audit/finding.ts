import {
  CONTEXT_BANDS,
  type AuditResult,
  type Circumstance,
  type Violation,
  type WorkSource,
} from '../../audit/types.js';
import type { Tally } from '../../experiments/types.js';
import type { Problem } from '../../instructions/problem.js';
import { URGENCY } from '../../report/advice/urgency.js';
import { agentsResultIn, pastWorkCell, SOURCE_LABELS } from '../../report/past-work.js';
import { maintainersAdvice } from '../../report/advice/causes.js';
import { describeCheck } from '../../suite/describe.js';
import type { Verdict } from './types.js';
import { auditAdvice } from './advice.js';
import type { Detail, Failure, Finding } from '../../report/view/findings.js';
import { count, moment, percent } from '../../report/view/numbers.js';
import { standingOf, type StandingText } from '../../report/view/standings.js';
import { judgedIn } from '../../stats/count.js';
import type { Check } from '../../suite/types.js';
import { shellWord } from '../../text/escape.js';
import { clipLine } from '../../text/clip.js';

const STANDINGS = {
  broken: { tone: 'bad', label: 'Broken', meaning: 'there is at least one violation' },
  doubted: { tone: 'warn', label: 'Wrong check or dead rule', meaning: "the maintainers' own commits mostly break it" },
  byOthers: { tone: 'fair', label: 'Broken by others', meaning: 'only commits that name no agent break it' },
  untried: { tone: 'none', label: 'Not graded', meaning: 'no work that is newer than the rule could be graded' },
  kept: { tone: 'good', label: 'Followed', meaning: 'there is no violation' },
} satisfies Record<Verdict, StandingText>;

const MOST_FAILURES = 10;

const ORDER = [...CONTEXT_BANDS, 'before any compaction', 'after a compaction'];
const BREAKDOWNS: Circumstance['by'][] = ['agent', 'context', 'compaction', 'actor'];

/** `results` has one result of the check for each source. */
export function findingOf(check: Check, results: AuditResult[], problems: Problem[]): Finding {
  const graded = results.filter(({ tally }) => judgedIn(tally) > 0);
  const others = graded.find(({ source }) => source === 'other-commits');
  const byAgents = graded.filter((result) => result !== others);
  const main = agentsResultIn(results) ?? others ?? results[0]!;
  const verdict = verdictOf(check, main, others?.tally);
  const advice = auditAdvice({ check, verdict, main, results, problems });
  const rates = results.map(({ source, tally }) => ({ label: SOURCE_LABELS[source], tally: gradedPart(tally) }));
  const failures = [...byAgents, ...(others ? [others] : [])].flatMap(({ source, violations }) =>
    violations.map((violation) => failureOf(violation, source, check)),
  );
  const { tally, source, kind, rule } = main;
  const { file, line } = main.violations[0] ?? {};
  return {
    check: check.id,
    name: check.id,
    about: check.rule ?? check.description,
    wanted: describeCheck(check),
    definedAt: check.definedAt,
    kind,
    state: verdict === 'untried' ? 'untested' : verdict === 'kept' ? 'followed' : 'broken',
    cells: graded.map((result) => pastWorkCell(SOURCE_LABELS[result.source], result)),
    standing: standingOf(STANDINGS, verdict, kind),
    tags: kind === 'judged' ? ['judged by a model'] : [],
    rates,
    main: rates[results.indexOf(main)]!,
    rate: tally.rate,
    gate: source !== 'diff' ? undefined : tally.failed > 0 ? 'fail' : tally.outages > 0 ? 'unmeasured' : 'pass',
    blamed: source === 'diff' && file ? { file, ...(line && { line }) } : undefined,
    rule: rule ?? undefined,
    advice: advice.text,
    urgency: urgencyOf(verdict, advice.code, tally),
    details: detailsOf(main, results),
    failures: failures.slice(0, MOST_FAILURES),
  };
}

function urgencyOf(verdict: Verdict, code: string, { interval }: Tally): number | undefined {
  if (verdict !== 'broken' && verdict !== 'doubted') return undefined;
  const isMendable = code === 'contradicted' || code === 'deliver';
  const rank = isMendable ? URGENCY.mendable : verdict === 'doubted' ? URGENCY.doubtful : URGENCY.broken;
  // One violation in one conversation is less pressing than nine in ten, which the interval's upper end shows.
  return rank + (interval?.[1] ?? 1);
}

function verdictOf(check: Check, { source, tally }: AuditResult, others: Tally | undefined): Verdict {
  if (maintainersAdvice(others, check, undefined)) return 'doubted';
  if (tally.failed > 0 && source !== 'other-commits') return 'broken';
  if (others && others.failed > 0) return 'byOthers';
  return judgedIn(tally) > 0 ? 'kept' : 'untried';
}

/** Most work brings no occasion for a given rule, so the rates leave that work out. */
function gradedPart(tally: Tally): Tally {
  return { ...tally, assigned: judgedIn(tally) + tally.outages, notExercised: 0, operationalRate: tally.rate };
}

function detailsOf(main: AuditResult, results: AuditResult[]): Detail[] {
  const { occasions, tally, breakdown, unknown, source } = main;
  const tried = occasions.passed + occasions.failed;
  const earlier = results
    .filter(({ beforeRule }) => judgedIn(beforeRule) > 0)
    .map((result) => {
      const since = result.tally.rate === null ? 'none graded' : shareOf(result.tally);
      return `${SOURCE_LABELS[result.source]}: ${shareOf(result.beforeRule)} before the rule was written, ${since} since`;
    });
  const splits = BREAKDOWNS.flatMap((by) => {
    const parts = breakdown
      .filter((part) => part.by === by)
      .sort((a, b) => ORDER.indexOf(a.value) - ORDER.indexOf(b.value));
    const text = parts.map((part) => `${part.value} ${shareOf(part)}`).join(', ');
    return parts.length > 1 && tally.failed > 0
      ? { label: 'Split', text: by === 'context' ? `by context: ${text}` : text }
      : [];
  });
  return [
    ...(tried > judgedIn(tally)
      ? [{ label: 'Tried', text: `followed on ${occasions.passed} of ${count(tried, 'occasion')}` }]
      : []),
    ...earlier.map((text) => ({ label: 'History', text })),
    ...splits,
    ...(unknown && source !== 'diff'
      ? [
          {
            label: 'Unknown',
            text: `${unknown.count} more could not be graded. For one: ${unknown.reason.replace(/\.$/, '')}`,
          },
        ]
      : []),
  ];
}

function shareOf({ passed, failed }: Pick<Tally, 'passed' | 'failed'>): string {
  return `${percent(passed / (passed + failed))} (${passed}/${passed + failed})`;
}

function failureOf(violation: Violation, source: WorkSource, check: Check): Failure {
  const { id, at, text, file, line, agent, model, subagent, request, askedFor, lacked, reopen } = violation;
  const who = [agent, model, subagent && `subagent ${subagent}`].filter(Boolean).join(', ');
  const details = [
    { label: 'When', text: source === 'diff' ? '' : [moment(at), who].filter(Boolean).join(', by ') },
    { label: 'Commit', text: source === 'conversations' ? '' : clipLine(request ?? '', 200) },
    { label: 'Asked', text: askedFor ? `The user had written: ${clipLine(askedFor, 200)}` : '' },
    { label: 'Lost', text: lacked ? `The agent did not have the rule. ${lacked.reason}` : '' },
    { label: 'Open', text: reopen ?? '' },
    { label: 'Save', text: source === 'diff' ? '' : `agents-bench save ${check.id} ${shellWord(id.slice(0, 12))}` },
  ];
  return {
    text,
    place: file === undefined || file === text ? check.in : file,
    line,
    request: source === 'conversations' ? request : undefined,
    isMissing: file === undefined || undefined,
    source:
      source === 'diff'
        ? 'this change'
        : `${source === 'conversations' ? 'conversation' : 'commit'} ${id.slice(0, 12)}`,
    details: details.filter((detail) => detail.text !== ''),
  };
}
