import { isMeasured } from '../../experiments/tally.js';
import type { CheckVerdict, Tally } from '../../experiments/types.js';
import type { Plan, TrialRecord } from '../../ledger/types.js';
import { subjectOf } from '../../suite/pool.js';
import { groupBy } from '../../text/group-by.js';
import type { Finding } from '../view/findings.js';
import { count, missing, percent, rateText } from '../view/numbers.js';
import type { Standing } from '../view/standings.js';
import type { Cell, Table } from '../view/tables.js';
import type { LabelledTally } from '../view/tallies.js';
import type { CsvRow } from '../view/view.js';
import { failingExcerpts } from './explain.js';
import type { Advice, Explained } from './types.js';

const MOST_FAILURES = 3;

/** A reading is what a mode says that one of its verdicts means. */
export interface Reading<Key extends string> extends Pick<
  Finding,
  'rates' | 'gate' | 'threshold' | 'conflicts' | 'isProvisional'
> {
  standing: Key;
  /** The standing is about this one of the `rates`. The default is the first. */
  main?: LabelledTally;
  tags?: (string | false | undefined)[];
  /** If true, the finding comes first among the changes to make, whatever its standing. */
  isPressing?: boolean;
  /** This has a tally for each wording of the case. */
  wordings?: Tally[];
  /** These fill the mode's own columns of summary.csv. */
  columns?: CsvRow;
}

export function findingOf(
  result: CheckVerdict & Explained,
  reading: Omit<Reading<string>, 'standing'> & { standing: Standing },
  { agents, cases }: Plan,
  trialsUnderTest: TrialRecord[],
): Finding {
  const { agent, check, kind, rule, advice } = result;
  const { standing, rates, main = rates[0]!, gate, threshold, conflicts, isProvisional, wordings = [] } = reading;
  const tags = [isProvisional && 'provisional', ...(reading.tags ?? []), result.modelJudged && 'model-judged'];
  const isUndelivered = standing.key === 'undelivered';
  const isPressing = reading.isPressing || gate === 'fail' || isUndelivered;
  const showsWordings = result.case !== null && wordings.length > 1 && main.tally.operationalRate !== 1;
  const failures = result.excerpt ? failingExcerpts(trialsUnderTest, check, MOST_FAILURES) : [];
  const { prompts } = cases.find(({ id }) => id === subjectOf(result))!;
  const exercised = trialsUnderTest.filter(
    ({ job, results }) => job !== undefined && ['passed', 'failed'].includes(results[check]?.outcome ?? ''),
  );
  return {
    ...{ check, kind, rule, standing, isProvisional, rates, main, gate, threshold, conflicts },
    name: agents.length > 1 ? `${check} (${agent})` : check,
    tags: tags.filter((tag) => typeof tag === 'string'),
    rate: !isUndelivered && isMeasured(main.tally) ? main.tally.rate : null,
    advice: advice.text,
    urgency: isPressing ? 0 : urgencyOf(standing, advice),
    details: [
      ...(showsWordings ? [{ label: 'Wordings', text: wordings.map(rateText).join(', ') }] : []),
      ...(exercised.length > 0 ? [{ label: 'Jobs', text: jobsText(exercised, trialsUnderTest) }] : []),
    ],
    failures: failures.map(({ trial, ...excerpt }) => ({ ...excerpt, source: `trial ${trial}` })),
    prompts: prompts
      .map((text, index) => ({ text, tally: wordings[index] }))
      .filter((_, index) => result.case !== null || exercised.some(({ wording }) => wording === index)),
    keywords: `${result.case ?? ''} ${result.type ?? ''}`,
    trials: { agent, subject: subjectOf(result) },
  };
}

function jobsText(exercised: TrialRecord[], all: TrialRecord[]): string {
  const jobs = count(new Set(exercised.map(({ job }) => job)).size, 'job');
  return `exercised in ${exercised.length} of ${count(all.length, 'trial')}, by ${jobs}`;
}

function urgencyOf({ tone }: Standing, { code }: Advice): number | undefined {
  if (code === 'harms') return 0;
  if (tone !== 'good' && tone !== 'none') return 1;
  return code === 'redundant' ? 2 : undefined;
}

export function ruleByAgent(findings: Finding[], { agents }: Plan): Table {
  const rows = [...groupBy(findings, ({ check }) => check)].map(([check, group]) => [
    { text: check },
    ...agents.map(({ key }): Cell => {
      const finding = group.find(({ trials }) => trials?.agent === key);
      if (!finding) return { text: missing };
      const { standing, isProvisional } = finding;
      const rate = finding.rate === null ? '' : ` ${percent(finding.rate)}`;
      return {
        text: `${standing.symbol}${rate} ${standing.label.toLowerCase()}${isProvisional ? '*' : ''}`,
        tone: standing.tone,
      };
    }),
  ]);
  const notes = findings.some(({ isProvisional }) => isProvisional) ? ['* Provisional.'] : [];
  return { title: 'Rule by agent', columns: ['Check', ...agents.map(({ key }) => key)], rows, notes };
}
