import { EXIT } from '../../exit-codes.js';
import { damageIn } from '../../ledger/integrity.js';
import { trialsOf } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import { pastWorkBeside } from '../past-work.js';
import type { Report } from '../reporter.js';
import { agentLabel } from '../view/agent-label.js';
import { count, dollars } from '../view/numbers.js';
import { wasAnyJudged } from '../view/tallies.js';
import type { View } from '../view/view.js';
import { agentsLeftOutOfCost, alertsOf } from './notes.js';
import { summaryColumns } from './rows.js';
import { summarize } from './summary.js';
import type { TrialMode } from './trial-mode.js';
import type { Background, SummaryHead } from './types.js';

const FOOTNOTE =
  'A trial is one run of an agent on one request. A check tests one rule on what the agent did. A rate leaves out trials that had nothing to judge, or in which the provider failed.';

/** Call this after the run is sealed, because tasks are ranked only under a seal that holds. */
export function reportOfStored(mode: TrialMode, run: Run): Report {
  const damage = damageIn(run.folder);
  const alerts = damage ? [`This run is damaged, so do not trust its figures: ${damage}`] : [];
  return reportOf(mode, run, { pastWork: pastWorkBeside(run) }, alerts);
}

export function reportOf(mode: TrialMode, run: Run, background?: Background, firstAlerts: string[] = []): Report {
  const summarized = summarize(mode, run, background);
  const summary = { ...summarized, notes: [...firstAlerts, ...summarized.notes] };
  const last = run.records.at(-1);
  const stop = summary.stopped && (last?.type === 'stop' ? last : { reason: summary.stopped, detail: '' });
  const alerts = [...firstAlerts, ...alertsOf(run, stop)];
  const view: View = {
    mode: mode.name,
    run: run.name,
    createdAt: summary.createdAt,
    toolVersion: run.plan.toolVersion,
    simulated: summary.simulated,
    facts: factsOf(summary, agentsLeftOutOfCost(run.plan, trialsOf(run))),
    alerts,
    notes: summary.notes.filter((note) => !alerts.includes(note)),
    footnote: FOOTNOTE,
    csv: { columns: summaryColumns, rows: mode.rows(summary) },
    ...mode.view(summary, run, background),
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

function factsOf({ agents, calls, cost, overage }: SummaryHead, uncosted: string[]): string[] {
  const equivalent = !overage && agents.some(({ billing }) => billing === 'subscription') ? ' API-equivalent' : '';
  const partial = uncosted.length > 0 ? `, not counting ${uncosted.join(' and ')}` : '';
  const spent = cost === null ? [] : [dollars(cost) + equivalent + partial];
  return [...agents.map(agentLabel), count(calls, 'call'), ...spent];
}
