import type { AuditResult } from '../../audit/types.js';
import type { Kind } from '../../checks/kind.js';
import { checkedRules } from '../../instructions/checked-rules.js';
import { SOURCE_LABELS } from '../../report/past-work.js';
import { countsOf, type Counts } from '../../report/view/counts.js';
import { testedRules } from '../../report/view/coverage.js';
import { overviewOf } from '../../report/view/overview.js';
import { resultsByRule } from '../../report/view/rules.js';
import { type Finding, testOf } from '../../report/view/findings.js';
import { count } from '../../report/view/numbers.js';
import type { CsvRow, View } from '../../report/view/view.js';
import { judgedIn } from '../../stats/count.js';
import { groupBy } from '../../text/group-by.js';
import { findingOf } from './finding.js';
import type { AuditInputs, AuditSummary, Verdict } from './types.js';

const FOOTNOTE =
  'A rate is the share of conversations or commits that followed a rule, of those in which it came into play. Past work was no experiment, so the figures describe it and show no cause.';

const MEANINGS = {
  followed: 'in all of this work',
  broken: 'at least once',
  untested: 'this work says nothing of them',
};

export function viewOf(summary: AuditSummary, inputs: AuditInputs): View {
  const { run, createdAt, toolVersion, simulated, notes, results, read, calls, selection } = summary;
  const byCheck = groupBy(results, ({ check }) => check);
  const all = inputs.checks.flatMap((check) =>
    byCheck.has(check.id) ? findingOf(check, byCheck.get(check.id)!, inputs.problems ?? []) : [],
  );
  const hasFigures = ({ check }: Finding): boolean =>
    byCheck.get(check)!.some(({ tally, beforeRule }) => judgedIn(tally) + tally.outages + judgedIn(beforeRule) > 0);
  const findings = all
    .filter(hasFigures)
    .sort((a, b) => a.standing.order - b.standing.order || (a.urgency ?? 0) - (b.urgency ?? 0));
  const isDiff = results.some(({ source }) => source === 'diff');
  const byRule = resultsByRule(rulesOf(inputs, results), findings, inputs.problems);
  const overview = overviewOf(byRule, {
    coverage: summary.coverage,
    columns: Object.values(SOURCE_LABELS),
    meanings: MEANINGS,
  });
  const amounts = [
    read.conversations > 0 && `${count(read.conversations, 'conversation')} with ${count(read.toolCalls, 'tool call')}`,
    read.commits > 0 && count(read.commits, 'commit'),
  ];
  const rows = results.map((result) => rowOf(summary, result));
  return {
    mode: 'audit',
    run,
    createdAt,
    toolVersion,
    simulated,
    notes,
    findings,
    alerts: [],
    question: isDiff ? 'Does this change keep the rules?' : 'Which rules were broken in past work?',
    answer:
      results.length > 0
        ? answerOf(countsOf(byRule, findings), isDiff)
        : 'There is no work to grade. For older work, try --since 1y or --commits 200.',
    // An audit cannot tell that a rule never arrived, so it gives no count of those.
    overview: { ...overview, states: overview.states.filter(({ state }) => state !== 'undelivered') },
    facts: [
      `Read: ${amounts.filter(Boolean).join(' and ') || (isDiff ? 'one change' : 'nothing')} (${selection})`,
      calls === 0 ? 'no agent was called' : `${count(calls, 'call')} of the judge`,
    ],
    footnote: FOOTNOTE,
    legend: 'Each rate is the share of the work that followed the rule.',
    tables: [],
    instructions: inputs.documents,
    tests: all.map((finding) => {
      const test = testOf(finding, { suite: `audit${simulated ? ' (simulated)' : ''}`, classname: 'audit' });
      return finding.standing.key === 'untried' && !finding.main.tally.outages ? { ...test, status: 'skipped' } : test;
    }),
    csv: { columns: COLUMNS, rows },
  };
}

export function rulesOf(
  { documents, checks }: AuditInputs,
  results: readonly AuditResult[],
): ReturnType<typeof testedRules> {
  const measured = results
    .filter(({ tally }) => judgedIn(tally) > 0)
    .map(({ check, kind }): [string, Kind] => [check, kind]);
  return testedRules(checkedRules(documents, checks).rules, new Map(measured));
}

function answerOf({ rules, noun, among }: Counts<Verdict>, isDiff: boolean): string {
  const graded = rules.filter(({ state }) => state !== 'untested').length;
  if (graded === 0) return 'No check could grade this work.';
  const [broken, doubted, byOthers] = [among('broken'), among('doubted'), among('byOthers')];
  const faulted = broken + doubted + byOthers;
  const those = graded === 1 ? `the one ${noun}` : `${faulted || 'none'} of the ${count(graded, noun)}`;
  return [
    `${isDiff ? 'This change' : 'Past work'} ${graded === 1 && faulted === 0 ? 'keeps' : 'breaks'} ${those} that could be checked.`,
    doubted > 0 && `The maintainers mostly break ${doubted} of those too.`,
    byOthers > 0 && `For ${count(byOthers, noun)}, all violations are in commits that name no agent.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const COLUMNS = [
  ...[
    'run',
    'simulated',
    'check',
    'kind',
    'source',
    'rule_file',
    'rule_line',
    'passed',
    'failed',
    'not_exercised',
    'outages',
  ],
  ...[
    'rate',
    'occasions_passed',
    'occasions_failed',
    'before_rule_passed',
    'before_rule_failed',
    'latest_violation',
    'latest_text',
  ],
];

function rowOf({ run, simulated }: AuditSummary, result: AuditResult): CsvRow {
  const { check, kind, source, rule, tally, occasions, beforeRule, violations } = result;
  const { passed, failed, outages, rate } = tally;
  return {
    run,
    simulated,
    check,
    kind,
    source,
    passed,
    failed,
    outages,
    rate,
    rule_file: rule?.file,
    rule_line: rule?.line,
    not_exercised: tally.notExercised,
    occasions_passed: occasions.passed,
    occasions_failed: occasions.failed,
    before_rule_passed: beforeRule.passed,
    before_rule_failed: beforeRule.failed,
    latest_violation: violations[0]?.at,
    latest_text: violations[0]?.text,
  };
}
