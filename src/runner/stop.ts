import { messageOf } from '../errors.js';
import type { Stop } from '../ledger/types.js';
import { LimitReached } from './budget.js';

/** A trial throws this when it cannot be graded until the user has mended something. */
export class RunStopped extends Error {
  constructor(readonly stop: Stop) {
    super(stop.detail);
  }
}

/** Says why a run stops, when a trial of it has thrown. */
export function stopAfter(error: unknown, signal: AbortSignal): Stop {
  if (signal.aborted) return { reason: 'interrupted', detail: '' };
  if (error instanceof RunStopped) return error.stop;
  if (error instanceof LimitReached) return { reason: 'budget', detail: error.message, limit: error.limit };
  return { reason: 'outage', detail: `The run cannot go on: ${messageOf(error)}` };
}
