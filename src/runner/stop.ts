import { messageOf } from '../errors.js';
import type { Stop } from '../ledger/types.js';
import { LimitReached } from './budget.js';

/** Says why a run stops, when a trial of it has thrown. */
export function stopAfter(error: unknown, signal: AbortSignal): Stop {
  if (signal.aborted) return { reason: 'interrupted', detail: '' };
  if (error instanceof LimitReached) return { reason: 'budget', detail: error.message, limit: error.limit };
  return { reason: 'outage', detail: `The run cannot go on: ${messageOf(error)}` };
}
