import { trialsOf } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import { csvOf } from '../formats/csv.js';
import type { LabelledTally } from '../view/tallies.js';
import type { CsvRow } from '../view/view.js';
import type { SummaryHead } from './types.js';

// prettier-ignore
const trialColumns = [
  'trial', 'started_at', 'agent', 'model', 'simulated', 'case', 'task', 'arm', 'depth', 'stage', 'wording', 'ending',
  'outcome', 'score', 'passed', 'failed', 'not_exercised', 'outages', 'failed_checks', 'wall_seconds', 'input_tokens',
  'cached_tokens', 'output_tokens', 'cost_usd', 'reused_from', 'compacted',
];

// prettier-ignore
export const summaryColumns = [
  'agent', 'simulated', 'case', 'check', 'task', 'level', 'arm', 'depth', 'assigned', 'passed', 'failed', 'not_exercised',
  'outages', 'rate', 'operational_rate', 'interval_low', 'interval_high', 'verdict', 'settled', 'effect', 'gate',
  'rule_file', 'rule_line', 'advice', 'kind', 'compacted',
];

export function trialsCsv(run: Run): string {
  return csvOf({ columns: trialColumns, rows: trialRows(run) });
}

/** Returns a row of summary.csv, which has one for each check or task in each arm and at each depth. */
export function tallyRow({ agents }: SummaryHead, agent: string, rate: LabelledTally): CsvRow {
  const { label, depth, compacted, tally } = rate;
  return {
    agent,
    simulated: agents.find(({ key }) => key === agent)?.simulated,
    arm: depth === undefined ? label : 'present',
    depth: depth ?? 0,
    assigned: tally.assigned,
    passed: tally.passed,
    failed: tally.failed,
    not_exercised: tally.notExercised,
    outages: tally.outages,
    rate: tally.rate,
    operational_rate: tally.operationalRate,
    interval_low: tally.interval?.[0],
    interval_high: tally.interval?.[1],
    compacted,
  };
}

/** Names the JUnit suite of an agent. */
export function suiteName({ agents }: SummaryHead, agent: string): string {
  return agents.some(({ key, simulated }) => key === agent && simulated) ? `${agent} (simulated)` : agent;
}

/** A trial of several checks has the worst of their outcomes, and the share that passed as its score. */
function trialRows(run: Run): CsvRow[] {
  const agents = new Map(run.plan.agents.map((agent) => [agent.key, agent]));
  return trialsOf(run).map((trial) => {
    const { task, usage } = trial;
    const checksThat = (outcome: string): string[] =>
      (task ? [trial.subject] : Object.keys(trial.results)).filter((id) => trial.results[id]!.outcome === outcome);
    const [passed, failed, outages] = [checksThat('passed').length, checksThat('failed'), checksThat('outage').length];
    const judged = passed + failed.length;
    return {
      trial: trial.id,
      started_at: trial.startedAt,
      agent: trial.agent,
      model: trial.model ?? agents.get(trial.agent)?.model,
      simulated: agents.get(trial.agent)?.simulated,
      [run.plan.tasks.length > 0 ? 'task' : 'case']: trial.job ?? trial.subject,
      arm: trial.arm,
      depth: trial.depth,
      stage: trial.stage,
      wording: trial.wording,
      ending: trial.ending.kind,
      outcome:
        task?.status ??
        (failed.length > 0 ? 'failed' : outages > 0 ? 'outage' : passed > 0 ? 'passed' : 'notExercised'),
      score: task ? task.score : judged > 0 ? passed / judged : null,
      passed,
      failed: failed.length,
      not_exercised: checksThat('notExercised').length,
      outages,
      failed_checks: task ? null : failed.join(' '),
      wall_seconds: trial.wallMs / 1000,
      input_tokens: usage.input,
      cached_tokens: usage.cached,
      output_tokens: usage.output,
      cost_usd: trial.cost,
      reused_from: trial.reusedFrom,
      compacted: trial.compacted,
    };
  });
}
