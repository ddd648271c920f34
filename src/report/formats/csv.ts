import { stringify } from 'csv-stringify/sync';
import { trialsOf } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import { inertLine } from '../../text/terminal.js';
import type { Summary } from '../types.js';
import { standingOf } from '../view/standings.js';
import { talliesOf, type Result } from '../view/tallies.js';

export type Row = Record<string, string | number | boolean | null | undefined>;

// prettier-ignore
const trialColumns = [
  'trial', 'started_at', 'agent', 'model', 'simulated', 'case', 'task', 'arm', 'depth', 'stage', 'wording', 'ending',
  'outcome', 'score', 'passed', 'failed', 'not_exercised', 'outages', 'failed_checks', 'wall_seconds', 'input_tokens',
  'cached_tokens', 'output_tokens', 'cost_usd', 'reused_from',
];

// prettier-ignore
const summaryColumns = [
  'agent', 'simulated', 'case', 'check', 'task', 'level', 'arm', 'depth', 'assigned', 'passed', 'failed', 'not_exercised',
  'outages', 'rate', 'operational_rate', 'interval_low', 'interval_high', 'verdict', 'settled', 'effect', 'gate',
  'rule_file', 'rule_line', 'advice', 'kind',
];

export function trialsCsv(run: Run): string {
  return csvOf(trialRows(run), trialColumns);
}

export function summaryCsv(summary: Summary): string {
  return csvOf(summaryRows(summary), summaryColumns);
}

/** One for each trial. A trial of several checks has the worst of their outcomes, and the share that passed as its score. */
function trialRows(run: Run): Row[] {
  const agents = new Map(run.plan.agents.map((agent) => [agent.key, agent]));
  return trialsOf(run).map((trial) => {
    const { task, usage } = trial;
    const checksThat = (outcome: string): string[] =>
      Object.keys(trial.results).filter((id) => trial.results[id]!.outcome === outcome);
    const [passed, failed, outages] = [checksThat('passed').length, checksThat('failed'), checksThat('outage').length];
    const judged = passed + failed.length;
    return {
      trial: trial.id,
      started_at: trial.startedAt,
      agent: trial.agent,
      model: trial.model ?? agents.get(trial.agent)?.model,
      simulated: agents.get(trial.agent)?.simulated,
      [run.plan.design.kind === 'tasks' ? 'task' : 'case']: trial.subject,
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
    };
  });
}

/** One for each tally: a check or task, in one arm, at one depth. */
export function summaryRows({ results, agents }: Summary): Row[] {
  return (results as Result[]).flatMap((result) =>
    talliesOf(result).map(({ arm, depth, tally }) => ({
      agent: result.agent,
      simulated: agents.find(({ key }) => key === result.agent)?.simulated,
      ...('task' in result
        ? { task: result.task, level: result.level }
        : {
            case: result.case,
            check: result.check,
            verdict: standingOf(result).key,
            ...('bucket' in result && { settled: result.settled, effect: result.effect }),
            ...('gate' in result && { gate: result.gate }),
            rule_file: result.rule?.file,
            rule_line: result.rule?.line,
            advice: result.advice.text,
            kind: result.kind,
          }),
      arm,
      depth,
      assigned: tally.assigned,
      passed: tally.passed,
      failed: tally.failed,
      not_exercised: tally.notExercised,
      outages: tally.outages,
      rate: tally.rate,
      operational_rate: tally.operationalRate,
      interval_low: tally.interval?.[0],
      interval_high: tally.interval?.[1],
    })),
  );
}

/** Without the byte order mark, Excel reads UTF-8 as the system's code page. */
function csvOf(rows: Row[], columns: string[]): string {
  const cast = { string: (text: string) => (/^[\w.:-]*$/.test(text) ? text : inertLine(text)), boolean: String };
  return stringify(rows, { header: true, columns, bom: true, escape_formulas: true, cast });
}
