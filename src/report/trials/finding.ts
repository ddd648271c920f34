import type { AuditResult } from '../../audit/types.js';
import { isMeasured } from '../../experiments/tally.js';
import type { CheckVerdict, Tally } from '../../experiments/types.js';
import type { Plan, TrialRecord } from '../../ledger/types.js';
import { bucketOf } from '../../stats/bucket.js';
import type { Count } from '../../stats/count.js';
import { describeCheck } from '../../suite/describe.js';
import { subjectOf } from '../../suite/pool.js';
import { URGENCY } from '../advice/urgency.js';
import { agentsResultIn, pastWorkCell, SOURCE_LABELS } from '../past-work.js';
import type { Finding, RuleCell } from '../view/findings.js';
import { count, rateText } from '../view/numbers.js';
import type { RuleState } from '../view/rule-states.js';
import { type Standing, symbols } from '../view/standings.js';
import { conditionText, type LabelledTally } from '../view/tallies.js';
import type { CsvRow } from '../view/view.js';
import { failingExcerpts } from './explain.js';
import type { ProofOf } from './proof.js';
import type { Advice, Explained } from './types.js';

export const PAST_WORK = 'past work';

const MOST_FAILURES = 3;

/** A reading is what a mode says that one of its verdicts means. */
export interface Reading<Key extends string> extends Pick<
  Finding,
  'rates' | 'gate' | 'threshold' | 'conflicts' | 'isProvisional' | 'effect' | 'rewrite'
> {
  standing: Key;
  /** The standing is about this one of the `rates`. The default is the first. */
  main?: LabelledTally;
  /** The rule as it stands is followed if this count is high. The default is that of `main`. */
  current?: Count;
  tags?: (string | false | undefined)[];
  /** If true, the finding comes first among the changes to make, whatever its standing. */
  isPressing?: boolean;
  wordings?: Tally[];
  /** These fill the mode's own columns of summary.csv. */
  columns?: CsvRow;
}

type FullReading = Omit<Reading<string>, 'standing'> & { standing: Standing };

interface Sources {
  plan: Plan;
  trials: TrialRecord[];
  past: AuditResult[];
  proofOf: ProofOf;
}

export function findingOf(
  result: CheckVerdict & Explained,
  reading: FullReading,
  { plan, trials, past, proofOf }: Sources,
): Finding {
  const { agent, check, kind, rule, advice } = result;
  const { standing, rates, main = rates[0]!, gate, threshold, conflicts, isProvisional, wordings = [] } = reading;
  const tags = [isProvisional && 'provisional', ...(reading.tags ?? []), result.modelJudged && 'judged by a model'];
  const state = stateOf(result, reading, main);
  const rate = state !== 'undelivered' && isMeasured(main.tally) ? main.tally.rate : null;
  const showsWordings = result.case !== null && wordings.length > 1 && main.tally.operationalRate !== 1;
  const failures = result.excerpt ? failingExcerpts(trials, check, MOST_FAILURES) : [];
  const { prompts, checks } = plan.cases.find(({ id }) => id === subjectOf(result))!;
  const defined = checks.find(({ id }) => id === check)!;
  const exercised = trials.filter(
    ({ job, results }) => job !== undefined && ['passed', 'failed'].includes(results[check]?.outcome ?? ''),
  );
  const audited = agentsResultIn(past) ?? past[0];
  const finding = {
    check,
    kind,
    rule,
    standing,
    state,
    isProvisional,
    rates,
    main,
    rate,
    gate,
    threshold,
    conflicts,
    name: plan.agents.length > 1 ? `${check} (${agent})` : check,
    about: defined.rule ?? defined.description,
    wanted: describeCheck(defined),
    definedAt: defined.definedAt,
    effect: reading.effect,
    rewrite: reading.rewrite,
    tags: tags.filter((tag) => typeof tag === 'string'),
    advice: advice.text,
    details: [
      ...(showsWordings ? [{ label: 'Wordings', text: wordings.map(rateText).join(', ') }] : []),
      ...(exercised.length > 0 ? [{ label: 'Jobs', text: jobsText(exercised, trials) }] : []),
      ...past.map(({ source, tally }) => ({ label: 'Audit', text: `${rateText(tally)} in ${SOURCE_LABELS[source]}` })),
    ],
    failures: failures.map(({ trial, ...excerpt }) => ({
      ...excerpt,
      ...proofOf(trial),
      source: `${agent}'s trial ${trial}`,
    })),
    prompts: result.case === null ? [] : prompts.map((text, index) => ({ text, tally: wordings[index] })),
    keywords: `${result.case ?? ''} ${result.type ?? ''}`,
    trials: { agent, subject: subjectOf(result) },
  };
  return {
    ...finding,
    urgency: reading.isPressing ? URGENCY.pressing : urgencyOf(finding, advice),
    cells: [
      cellOf(finding, agent),
      ...(audited ? [{ ...pastWorkCell(PAST_WORK, audited), aside: `in ${SOURCE_LABELS[audited.source]}` }] : []),
    ],
  };
}

type Unranked = Omit<Finding, 'cells'>;

function stateOf({ kind }: Explained, { standing, gate, current }: FullReading, { tally }: LabelledTally): RuleState {
  if (standing.key === 'undelivered') return 'undelivered';
  if (!current && !isMeasured(tally)) return 'untested';
  if (kind === 'asked') return 'asked';
  const isFaulted = gate === 'fail' || ['bad', 'warn', 'fair'].includes(standing.tone);
  return bucketOf(current ?? tally) === 'high' && (current || !isFaulted) ? 'followed' : 'broken';
}

function cellOf({ standing, state, rate, rates, main, kind }: Unranked, column: string): RuleCell {
  const tone = state === 'undelivered' ? 'warn' : standing.tone;
  const label = `${symbols[tone]} ${standing.label.toLowerCase()}`;
  if (rate === null) return { column, tone, text: label, brief: label };
  const other = rates.find((each) => each !== main && each.tally.rate !== null);
  const when = main.label === 'present' ? '' : ` ${conditionText(main)}`;
  const isBroken = state === 'broken' && tone !== 'good' && tone !== 'none';
  return {
    column,
    tone: isBroken ? 'bad' : tone,
    text: `${isBroken ? symbols.bad : standing.symbol} ${kind === 'asked' ? 'known' : 'followed'} ${isBroken ? 'only ' : ''}${rateText(main.tally)}${when}`,
    brief: `${standing.symbol} ${rateText(main.tally)}${kind === 'asked' ? ' asked' : ''}`,
    aside: other && `${conditionText(other)}: ${rateText(other.tally)}`,
  };
}

function jobsText(exercised: TrialRecord[], all: TrialRecord[]): string {
  const jobs = count(new Set(exercised.map(({ job }) => job)).size, 'job');
  return `the rule applied in ${exercised.length} of ${count(all.length, 'trial')}, on ${jobs}`;
}

function urgencyOf(
  { standing: { tone }, state, gate, kind, main }: Unranked,
  { code, isRemovable }: Advice,
): number | undefined {
  // The interval's upper end puts nine failures in ten before one in one.
  const tieBreak = main.tally.interval?.[1] ?? 1;
  if (gate === 'fail') return URGENCY.pressing + tieBreak;
  if (state === 'undelivered' || gate === 'unmeasured') return URGENCY.mendable + 1;
  if (code === 'broken-at-work') return URGENCY.brokenAtWork;
  if (isRemovable) return URGENCY.redundant;
  if (code !== 'harms' && (tone === 'good' || tone === 'none')) return undefined;
  if (kind === 'asked' || code === 'maintainers-break-it') return URGENCY.doubtful + tieBreak;
  return (['contradicted', 'deliver', 'harms'].includes(code) ? URGENCY.mendable : URGENCY.broken) + tieBreak;
}
