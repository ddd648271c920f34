import { rmSync } from 'node:fs';
import { snapshotsFolder } from '../../ledger/layout.js';
import type { Stop } from '../../ledger/types.js';
import type { LedgerWriter } from '../../ledger/writer.js';
import { exitCodeOf } from '../../report/exit-code.js';
import { writeReports } from '../../report/write.js';
import { estimateRun } from '../../runner/estimate.js';
import { runTrials } from '../../runner/pool.js';
import { startSpareOpeners } from '../../workspace/network/opener.js';
import type { Mode, ReadyRun, Session } from '../mode.js';
import { Cleanup } from './cleanup.js';
import { footerOf } from './footer.js';
import { beginNewRun } from './new-run.js';

/** The one way from flags to a report, for every mode. Returns the exit code. */
export async function runExperiment(mode: Mode, session: Session): Promise<number> {
  const { options, project } = session;
  const runsSandboxes = options.sandbox && !options.dryRun && !options.queue && !project.simulatedAgents;
  if (runsSandboxes && project.config.network !== 'all') startSpareOpeners(options.concurrency);
  const cleanup = new Cleanup();
  try {
    const open = options.resume ? (await import('./resume.js')).resumeRun : beginNewRun;
    const ready = await open(mode, session, cleanup);
    if (!ready) return 0;
    const stop = await runUntilDone(ready, session);
    await cleanup.run();
    return await finishRun(ready.ledger, stop, { ...session, options: { ...options, ...ready.limits } });
  } finally {
    await cleanup.run();
  }
}

function runUntilDone(ready: ReadyRun, { options, display, signal }: Session): Promise<Stop | undefined> {
  const { concurrency, yes } = options;
  const confirmRest = (): Promise<boolean> =>
    display.confirm(
      'Go on until the verdicts are settled?',
      estimateRun(ready.ledger.run, { ...ready.limits, concurrency }),
    );
  return runTrials({
    ...ready,
    concurrency: options.queue?.mostAtOnce ?? concurrency,
    fresh: options.fresh || ready.ledger.run.plan.flags?.fresh === true,
    signal,
    onEvent: (event) => display.onEvent(event),
    confirmRest: process.stdin.isTTY && !yes ? confirmRest : undefined,
  });
}

/** Seals the run, writes its reports and shows it. Returns the exit code. */
export async function finishRun(ledger: LedgerWriter, stop: Stop | undefined, session: Session): Promise<number> {
  if (stop) ledger.recordStop(stop);
  else rmSync(snapshotsFolder(ledger.run.folder), { recursive: true, force: true });
  const seal = ledger.seal();
  const summary = await writeReports(ledger.run);
  await session.display.showResult(summary, footerOf(ledger.run, summary, seal, session));
  return exitCodeOf(summary);
}
