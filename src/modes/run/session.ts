import { rmSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { bothOf } from '../../both.js';
import { snapshotsFolder } from '../../ledger/layout.js';
import { refuseDeletedRun } from '../../ledger/lock.js';
import type { Stop } from '../../ledger/types.js';
import type { LedgerWriter } from '../../ledger/writer.js';
import { exitCodeOf } from '../../report/exit-code.js';
import { estimateRun } from '../../runner/estimate.js';
import { runTrials } from '../../runner/pool.js';
import type { Mode, ReadyRun, Session } from '../mode.js';
import { Cleanup } from './cleanup.js';
import { footerOf } from './footer.js';
import { beginNewRun } from './new-run.js';

/** They can load while the first trials run. */
const loadReportWriters = (): Promise<typeof import('../../report/write.js')> => import('../../report/write.js');

/** The one way from flags to a report, for every mode. Returns the exit code. */
export async function runExperiment(mode: Mode, session: Session): Promise<number> {
  const { options } = session;
  const cleanup = new Cleanup();
  try {
    const open = options.resume ? (await import('./resume.js')).resumeRun : beginNewRun;
    const ready = await open(mode, session, cleanup);
    if (!ready) return 0;
    const [stop] = await bothOf(runUntilDone(ready, session), loadReportWriters());
    // The reports are written while the workspaces are being removed.
    const finish = (): Promise<number> =>
      finishRun(ready.ledger, stop, { ...session, options: { ...options, ...ready.limits } });
    const [, exitCode] = await bothOf(cleanup.run(), nextTurn().then(finish));
    return exitCode;
  } catch (error) {
    refuseDeletedRun();
    throw error;
  } finally {
    await cleanup.run();
  }
}

async function runUntilDone(ready: ReadyRun, { options, display, signal }: Session): Promise<Stop | undefined> {
  const { concurrency, yes } = options;
  const confirmRest = (): Promise<boolean> =>
    display.confirm(
      'Go on until the verdicts are settled?',
      estimateRun(ready.ledger.run, { ...ready.limits, concurrency }),
    );
  return runTrials({
    ...ready,
    sharedFolders: ready.ledger.run.plan.cases.length > 0 ? await ready.site.sharedFolders('repo') : [],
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
  const { writeReports } = await loadReportWriters();
  const summary = await writeReports(ledger.run);
  await session.display.showResult(summary, footerOf(ledger.run, summary, seal, session));
  return exitCodeOf(summary);
}
