import { rmSync } from 'node:fs';
import { snapshotsFolder } from '../ledger/layout.js';
import type { Run, Stop } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Report } from '../report/reporter.js';
import { reportOfStored } from '../report/trials/report.js';
import { writeReports } from '../report/write.js';
import { estimateRun } from '../runner/estimate.js';
import { runTrials } from '../runner/pool.js';
import { withCleanup } from './cleanup.js';
import type { RunContext } from './context.js';
import { footerOf, resumeCommand } from './footer.js';
import { approve, planNewRun } from './plan.js';
import type { PlannedRun, Planner } from './planner.js';
import { type PreparedRun, prepareRun } from './prepare.js';
import { planResumedRun } from './resume.js';
import { reconfiguredAgents } from './same-plan.js';

/** A finished run is sealed, and its reports are written. */
export interface FinishedRun {
  readonly run: Run;
  readonly report: Report;
  readonly footer: string[];
}

/** Every mode of trials takes this path from flags to a report. Returns the exit code. */
export async function runExperiment(planner: Planner, context: RunContext): Promise<number> {
  const planned = await planRun(planner, context);
  return (await approve(planned, context)) ? showRun(await performRun(planned, context), context) : 0;
}

export function planRun(planner: Planner, context: RunContext): Promise<PlannedRun> {
  return context.options.resume ? planResumedRun(planner, context) : planNewRun(planner, context);
}

/** Prepares an approved run, runs its trials and writes its reports. */
export function performRun(planned: PlannedRun, context: RunContext): Promise<FinishedRun> {
  return withCleanup(async (cleanup) => {
    const prepared = await prepareRun(planned, context, cleanup);
    const stop = await runUntilDone(planned, prepared, context);
    const withLimits = { ...context, options: { ...context.options, ...planned.limits } };
    return finishRun(planned.planner, prepared.ledger, stop, withLimits);
  });
}

async function runUntilDone(
  { planner: { mode }, plan, agents, limits }: PlannedRun,
  prepared: PreparedRun,
  { options, display, signal }: RunContext,
): Promise<Stop | undefined> {
  const { concurrency, yes } = options;
  const confirmRest = (): Promise<boolean> =>
    display.confirm(
      'Go on until the verdicts are settled?',
      estimateRun(mode, prepared.ledger.run, { ...limits, concurrency }),
    );
  return runTrials({
    ...prepared,
    method: mode,
    limits,
    reconfigured: reconfiguredAgents(plan, agents),
    sharedFolders: plan.cases.length > 0 ? await prepared.local.sharedFolders('repo') : [],
    concurrency: options.queue?.mostAtOnce ?? concurrency,
    fresh: options.fresh || plan.flags?.fresh === true,
    signal,
    onEvent: (event) => display.onEvent(event),
    confirmRest: process.stdin.isTTY && !yes ? confirmRest : undefined,
  });
}

/** Seals the run and writes its reports. */
export function finishRun(
  planner: Pick<Planner, 'mode' | 'check'>,
  ledger: LedgerWriter,
  stop: Stop | undefined,
  context: RunContext,
): FinishedRun {
  const { run } = ledger;
  if (stop) ledger.recordStop(stop);
  const seal = ledger.seal();
  const report = reportOfStored(planner.mode, run);
  writeReports(run.folder, report);
  // Until the reports are written the run can be resumed, which needs its snapshots.
  if (!stop) rmSync(snapshotsFolder(run.folder), { recursive: true, force: true });
  const resume = stop && !run.plan.derivedFrom ? [`Resume: ${resumeCommand(planner, run, stop, context)}`] : [];
  return { run, report, footer: [...footerOf(run.folder, report.view, context.project), `Seal:   ${seal}`, ...resume] };
}

/** Returns the exit code. */
export async function showRun({ report, footer }: FinishedRun, { display }: RunContext): Promise<number> {
  await display.showResult(report, footer);
  return report.exitCode;
}
