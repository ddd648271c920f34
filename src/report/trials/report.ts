import { EXIT } from '../../exit-codes.js';
import { damageIn } from '../../ledger/integrity.js';
import type { Run } from '../../ledger/types.js';
import type { Report } from '../reporter.js';
import { agentLabel } from '../view/agent-label.js';
import { count, dollars } from '../view/numbers.js';
import { wasAnyJudged } from '../view/tallies.js';
import type { View } from '../view/view.js';
import { summaryColumns } from './rows.js';
import { summarize } from './summary.js';
import type { TrialMode } from './trial-mode.js';
import type { SummaryHead } from './types.js';

const FOOTNOTE =
  'A rate counts the trials that could be judged: outages and trials with nothing to judge never pass or fail. A provisional verdict may change with more trials.';
const FOOTNOTE_ON_KINDS =
  'A rule is watched if code checked the work, judged if a model did, and asked if only the reply to a question was read.';

/** Call this after the run is sealed, because tasks are ranked only under a seal that holds. */
export function reportOfStored(mode: TrialMode, run: Run): Report {
  const damage = damageIn(run.folder);
  return reportOf(mode, run, damage ? [`This run is damaged, so do not trust its figures: ${damage}`] : []);
}

export function reportOf(mode: TrialMode, run: Run, firstNotes: string[] = []): Report {
  const summarized = summarize(mode, run);
  const summary = { ...summarized, notes: [...firstNotes, ...summarized.notes] };
  const own = mode.view(summary, run);
  const view: View = {
    mode: mode.name,
    run: run.name,
    createdAt: summary.createdAt,
    toolVersion: run.plan.toolVersion,
    simulated: summary.simulated,
    facts: factsOf(summary),
    notes: summary.notes,
    footnote: own.coverage ? `${FOOTNOTE} ${FOOTNOTE_ON_KINDS}` : FOOTNOTE,
    csv: { columns: summaryColumns, rows: mode.rows(summary) },
    ...own,
  };
  return { summary, view, run, exitCode: exitCodeOf(mode, summary, view) };
}

function exitCodeOf(mode: TrialMode, summary: SummaryHead, { findings, tests }: View): number {
  if (summary.stopped === 'interrupted') return EXIT.interrupted;
  const gates = findings.map(({ gate }) => gate);
  if (gates.includes('fail')) return EXIT.failed;
  if (summary.stopped === 'outage' || gates.includes('unmeasured')) return EXIT.unmeasured;
  return mode.needsNoTrials?.(summary) || wasAnyJudged(tests) ? 0 : EXIT.unmeasured;
}

function factsOf({ agents, calls, cost, overage }: SummaryHead): string[] {
  const equivalent = !overage && agents.some(({ billing }) => billing === 'subscription') ? ' API-equivalent' : '';
  return [...agents.map(agentLabel), count(calls, 'call'), ...(cost === null ? [] : [dollars(cost) + equivalent])];
}
