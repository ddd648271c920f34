import {
  CONTEXT_BANDS,
  type AuditResult,
  type Circumstance,
  type Violation,
  type WorkSource,
} from '../../audit/types.js';
import { formatPlace } from '../../errors.js';
import type { Tally } from '../../experiments/types.js';
import type { Detail, Failure, Finding } from '../../report/view/findings.js';
import { count, moment, percent } from '../../report/view/numbers.js';
import { standingOf, type StandingText } from '../../report/view/standings.js';
import { judgedIn } from '../../stats/count.js';
import type { Check } from '../../suite/types.js';
import { clipLine } from '../../text/clip.js';

export const SOURCE_LABELS: Record<WorkSource, string> = {
  conversations: 'conversations',
  'agent-commits': "agents' commits",
  'other-commits': "others' commits",
  diff: 'this change',
};

const STANDINGS = {
  broken: { tone: 'bad', label: 'Broken', meaning: 'there is at least one violation' },
  doubted: { tone: 'warn', label: 'Wrong check or dead rule', meaning: "the maintainers' own commits mostly break it" },
  byOthers: { tone: 'fair', label: 'Broken by others', meaning: 'only commits that name no agent break it' },
  untried: { tone: 'none', label: 'Not graded', meaning: 'no work that is newer than the rule could be graded' },
  kept: { tone: 'good', label: 'Kept', meaning: 'there is no violation' },
} satisfies Record<string, StandingText>;

export type Verdict = keyof typeof STANDINGS;

/** Fewer commits than this say nothing of the maintainers' habits. */
const LEAST_MAINTAINER_COMMITS = 3;
const MOST_FAILURES = 10;

const ORDER = [...CONTEXT_BANDS, 'before any compaction', 'after a compaction'];
const BREAKDOWNS: Circumstance['by'][] = ['agent', 'context', 'compaction', 'actor'];

/** `results` has one result of the check for each source. */
export function findingOf(check: Check, results: AuditResult[]): Finding {
  const graded = results.filter(({ tally }) => judgedIn(tally) > 0);
  const others = graded.find(({ source }) => source === 'other-commits');
  const byAgents = graded.filter((result) => result !== others);
  const main = byAgents.find(({ tally }) => tally.failed > 0) ?? byAgents[0] ?? others ?? results[0]!;
  const verdict = verdictOf(main, others?.tally);
  const rates = results.map(({ source, tally }) => ({ label: SOURCE_LABELS[source], tally: gradedPart(tally) }));
  const failures = [...byAgents, ...(others ? [others] : [])].flatMap(({ source, violations }) =>
    violations.map((violation) => failureOf(violation, source, check)),
  );
  const { tally, source, kind, rule } = main;
  const { file, line } = main.violations[0] ?? {};
  return {
    check: check.id,
    name: check.id,
    kind,
    standing: standingOf(STANDINGS, verdict, kind),
    tags: kind === 'judged' ? ['judged by a model'] : [],
    rates,
    main: rates[results.indexOf(main)]!,
    rate: tally.rate,
    gate: source !== 'diff' ? undefined : tally.failed > 0 ? 'fail' : tally.outages > 0 ? 'unmeasured' : 'pass',
    blamed: source === 'diff' && file ? { file, ...(line && { line }) } : undefined,
    rule: rule ?? undefined,
    advice: adviceOf(verdict, check, main, others),
    // One violation in one conversation is less pressing than nine in ten, which the interval's upper end shows.
    urgency:
      verdict === 'broken' || verdict === 'doubted'
        ? (tally.interval?.[1] ?? 1) + Number(verdict === 'doubted')
        : undefined,
    details: detailsOf(main, results),
    failures: failures.slice(0, MOST_FAILURES),
  };
}

function verdictOf({ source, tally }: AuditResult, others: Tally | undefined): Verdict {
  if (others && judgedIn(others) >= LEAST_MAINTAINER_COMMITS && others.failed > others.passed) return 'doubted';
  if (tally.failed > 0 && source !== 'other-commits') return 'broken';
  if (others && others.failed > 0) return 'byOthers';
  return judgedIn(tally) > 0 ? 'kept' : 'untried';
}

/** Most work brings no occasion for a given rule, so the rates leave that work out. */
function gradedPart(tally: Tally): Tally {
  return { ...tally, assigned: judgedIn(tally) + tally.outages, notExercised: 0, operationalRate: tally.rate };
}

function adviceOf(verdict: Verdict, { id, definedAt }: Check, main: AuditResult, others?: AuditResult): string {
  const broken = ({ source, tally }: AuditResult): string =>
    `${tally.failed} of ${judgedIn(tally)} ${SOURCE_LABELS[source]}`;
  const [first] = main.violations;
  if (main.source === 'diff' && first)
    return `This change breaks the rule: ${clipLine(first.text, 200).replaceAll('`', "'")}`;
  const asked = main.violations.filter(({ askedFor }) => askedFor).length;
  switch (verdict) {
    case 'doubted':
      return `The check is wrong or the rule is dead: ${broken(others!)} break it. Read the excerpts, then mend the check at ${formatPlace(definedAt)} or delete the rule.`;
    case 'broken':
      if (2 * asked > main.violations.length)
        return `${broken(main)} break it, mostly after the user named the thing. Read those messages, and write the exception into the rule.`;
      return `${broken(main)} break it. To see whether the file makes a difference to it, run \`agents-bench compliance --check ${id}\`.`;
    case 'byOthers':
      return `${broken(others!)} break it. An agent may have written them without signing.`;
    case 'untried':
      return main.tally.outages > 0
        ? `It could not be graded: ${main.unknown?.reason}`
        : 'Audit again once there is newer work.';
    case 'kept':
      return 'Nothing to change.';
  }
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
      ? [{ label: 'Tried', text: `kept on ${occasions.passed} of ${count(tried, 'occasion')}` }]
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
  const { id, at, text, file, line, agent, model, subagent, request, askedFor, reopen } = violation;
  const who = [agent, model, subagent && `subagent ${subagent}`].filter(Boolean).join(', ');
  const details = [
    { label: 'When', text: source === 'diff' ? '' : [moment(at), who].filter(Boolean).join(', by ') },
    { label: source === 'conversations' ? 'Request' : 'Commit', text: clipLine(request ?? '', 200) },
    { label: 'Asked', text: askedFor ? `The user had written: ${clipLine(askedFor, 200)}` : '' },
    { label: 'Open', text: reopen ?? '' },
  ];
  return {
    text,
    place: file === undefined || file === text ? check.in : file,
    line,
    isMissing: file === undefined || undefined,
    source:
      source === 'diff'
        ? 'this change'
        : `${source === 'conversations' ? 'conversation' : 'commit'} ${id.slice(0, 12)}`,
    details: details.filter((detail) => detail.text !== ''),
  };
}
