import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { claimRunFolder, markLatest, releaseRunFolder } from '../ledger/folder.js';
import { snapshotFolderOf, snapshotsFolder } from '../ledger/layout.js';
import { lockRun } from '../ledger/lock.js';
import type { Plan } from '../ledger/types.js';
import { beginRun, LedgerWriter } from '../ledger/writer.js';
import type { Executor, TrialSource } from '../runner/job.js';
import type { LocalExecutor } from '../runner/local-executor.js';
import { takeSnapshot } from '../workspace/snapshot.js';
import type { Cleanup } from './cleanup.js';
import type { RunContext } from './context.js';
import { proveDeliveries } from './delivery.js';
import { openExecutor, openLocalExecutor } from './executor.js';
import type { OpenRun, Outline, PlannedRun } from './planner.js';
import { tryCases } from './preflight.js';
import { tryTurns } from './turns.js';

/** A prepared run has its plan stored, and its first trial can start. */
export interface PreparedRun {
  readonly ledger: LedgerWriter;
  readonly source: TrialSource;
  readonly executor: Executor;
  readonly local: LocalExecutor;
}

/**
 * Does everything that can fail before the first paid call. A new run stores a copy of the approved plan, together
 * with what was observed here: the hashes of the snapshots, the proofs of delivery and any warnings.
 */
export async function prepareRun(planned: PlannedRun, context: RunContext, cleanup: Cleanup): Promise<PreparedRun> {
  const { planner, start } = planned;
  const folder = start.kind === 'new' ? claimRunFolder(context.project.reportsFolder) : start.run.folder;
  if (start.kind === 'resumed') lockRun(folder);
  let ledger: LedgerWriter | undefined = undefined;
  // Once there is a ledger, sealing it unlocks the folder.
  cleanup.add(() => ledger ?? releaseRunFolder(folder));

  const captured = start.kind === 'new' ? await withSnapshots(planned, start.outline, folder, context) : planned.plan;
  const local = openLocalExecutor(
    { plan: captured, folder, agents: planned.agents, judge: planned.judge, hide: planner.hide },
    context,
    cleanup,
  );
  for (const key of Object.keys(captured.snapshots)) await local.workspaces(key);
  const opened = { plan: captured, folder, local };
  const plan = start.kind === 'new' ? await withPreflight(opened, planned, start.outline, context) : captured;
  const source = await planner.trials({ plan, folder, local }, context);
  const executor = await openExecutor({ plan, folder, local }, context, cleanup);
  context.signal.throwIfAborted();

  const warnings = [...new Set([...plan.warnings, ...(source.warnings ?? [])])];
  ledger = start.kind === 'new' ? beginRun(folder, { ...plan, warnings }) : reopenLedger(folder);
  return { ledger, source, executor, local };
}

async function withSnapshots(
  { plan, planner }: PlannedRun,
  outline: Outline,
  folder: string,
  context: RunContext,
): Promise<Plan> {
  const snapshots: Plan['snapshots'] = {};
  const warnings: string[] = [];
  for (const [key, source] of Object.entries(outline.sources)) {
    const snapshot = await takeSnapshot({ ...source, hide: planner.hide, into: snapshotFolderOf(folder, key) });
    snapshots[key] = snapshot.hash;
    warnings.push(...snapshot.warnings);
  }
  for (const [name, text] of Object.entries(outline.keptFiles ?? {}))
    writeFileSync(join(snapshotsFolder(folder), name), text);
  return withWarnings({ ...plan, snapshots }, warnings, context);
}

async function withPreflight(
  run: OpenRun,
  { agents, planner }: PlannedRun,
  outline: Outline,
  context: RunContext,
): Promise<Plan> {
  const plan = withWarnings(run.plan, await tryCases(run, context.signal), context);
  const { delivery, warnings } = await proveDeliveries(run, agents, outline, context);
  await tryTurns(run, agents, context.signal);
  const proven = withWarnings({ ...plan, delivery }, warnings, context);
  const own = await planner.prepare?.({ ...run, plan: proven }, context);
  return own ? withWarnings({ ...proven, design: own.design }, own.warnings, context) : proven;
}

/** Shows the warnings that the plan does not have yet, and returns a copy that has them. */
function withWarnings(plan: Plan, found: string[], { display }: RunContext): Plan {
  const added = [...new Set(found)].filter((text) => !plan.warnings.includes(text));
  for (const text of added) display.onEvent({ type: 'notice', level: 'warning', text });
  return { ...plan, warnings: [...plan.warnings, ...added] };
}

function reopenLedger(folder: string): LedgerWriter {
  const ledger = new LedgerWriter(folder);
  markLatest(folder);
  if (ledger.hasUncountedCalls()) ledger.recordStop({ reason: 'interrupted', detail: 'The process was killed.' });
  return ledger;
}
