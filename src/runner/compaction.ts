import { setTimeout as sleep } from 'node:timers/promises';
import type { PaidCall } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { isTransient, RETRY_DELAYS_MS } from './backoff.js';
import { type Budget, LimitReached, summaryKindOf } from './budget.js';
import type { SummaryCall, TrialRequest } from './job.js';
import { LOST_CALL } from './outages.js';
import { RunStopped } from './stop.js';

interface Payer {
  ledger: LedgerWriter;
  budget: Budget;
  signal: AbortSignal;
}

/** Makes a summary within the run's limits. If that fails, it stops the run, and `--resume` tries again. */
export async function payForSummary(call: SummaryCall, trial: TrialRequest, payer: Payer): Promise<void> {
  for (let retries = 0; ; retries++) {
    const { ending } = await attempt(call, trial, payer);
    if (ending.kind === 'completed') return;
    const delay = isTransient(ending) ? RETRY_DELAYS_MS[retries] : undefined;
    if (delay === undefined) {
      const why = 'detail' in ending ? ending.detail : ending.kind;
      const detail = `${trial.agent} could not compact a history of ${trial.depth} tokens: ${why}`;
      throw new RunStopped({ reason: 'outage', detail });
    }
    await sleep(delay, undefined, { signal: payer.signal });
  }
}

async function attempt(call: SummaryCall, { agent, depth }: TrialRequest, payer: Payer): Promise<PaidCall> {
  const { ledger, budget, signal } = payer;
  const hold = await budget.waitForRoom(summaryKindOf({ agent, depth }));
  if (typeof hold === 'string') throw new LimitReached(hold, 'summary');
  const id = ledger.nextTrialId();
  let paid: PaidCall | undefined;
  const onStart = (): void => {
    signal.throwIfAborted();
    ledger.markCall(id);
    paid = LOST_CALL;
  };
  try {
    paid = await call({ maxCost: budget.capFor(hold), signal, onStart });
    ledger.recordSummary(id, { type: 'summary', agent, depth, ...paid });
    return paid;
  } finally {
    budget.release(hold, paid);
  }
}
