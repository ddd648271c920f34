import type { Ending } from '../evidence/transcript.js';
import type { TrialRecord } from '../ledger/types.js';
import { type OpenSlot, slotKey } from './trial-order.js';

export const RETRY_DELAYS_MS = [1000, 3000];
const LONGEST_PAUSE_MS = 60_000;
/** This many pauses add up to about three minutes. */
const MOST_PAUSES = 8;
const MOST_OUTAGES_IN_A_ROW = 36;
const SUCCESSES_TO_WIDEN = 5;

export function isTransient(ending: Ending): boolean {
  return ending.kind === 'outage' && ['rate-limit', 'provider', 'harness', 'worker'].includes(ending.cause);
}

export function isFatal(ending: Ending): boolean {
  return ending.kind === 'outage' && ['auth', 'config', 'plan-limit', 'disk'].includes(ending.cause);
}

export function isCutOff(ending: Ending): boolean {
  return ending.kind === 'outage' && ending.cause === 'budget';
}

function wasInterrupted(ending: Ending): boolean {
  return ending.kind === 'outage' && ending.cause === 'interrupted';
}

/** Answers outages: retries a slot later, halves concurrency, pauses on a rate limit, and gives up on a dead provider. */
export class Backoff {
  concurrency: number;
  private readonly retries = new Map<string, { count: number; at: number }>();
  private pausedUntil = 0;
  private narrowedAt = 0;
  private workerLostAt = 0;
  private pauses = 0;
  private outagesInARow = 0;
  private successes = 0;

  constructor(private readonly widest: number) {
    this.concurrency = widest;
  }

  /** A fatal outage, a spent budget or a stop in mid-conversation leaves its slot open too, for `--resume`. */
  willRetry(slot: OpenSlot, ending: Ending): boolean {
    return (
      isFatal(ending) ||
      isCutOff(ending) ||
      wasInterrupted(ending) ||
      (isTransient(ending) && this.retriesOf(slot) < RETRY_DELAYS_MS.length)
    );
  }

  readyAt(slot: OpenSlot): number {
    return Math.max(this.pausedUntil, (this.retries.size > 0 && this.retries.get(slotKey(slot))?.at) || 0);
  }

  get isHopeless(): boolean {
    return this.pauses > MOST_PAUSES || this.outagesInARow >= MOST_OUTAGES_IN_A_ROW;
  }

  /** `capacity` is how many trials could run at once, where that is less than what the user allows. */
  observe(record: TrialRecord, capacity = Infinity): void {
    const { ending, reusedFrom } = record;
    if (isTransient(ending)) this.slowDown(record, capacity);
    else if (ending.kind === 'outage') this.outagesInARow += ending.cause === 'evidence' ? 1 : 0;
    else if (!reusedFrom) this.recover();
  }

  private slowDown(record: TrialRecord, capacity: number): void {
    const now = Date.now();
    const count = this.retriesOf(record);
    this.retries.set(slotKey(record), { count: count + 1, at: now + (RETRY_DELAYS_MS[count] ?? 0) });
    const cause = record.ending.kind === 'outage' && record.ending.cause;
    if (cause === 'worker') return this.countLostWorker(record, now);
    this.outagesInARow++;
    this.successes = 0;
    // Trials that were already running met the same trouble, which has been answered.
    if (Date.parse(record.startedAt) <= this.narrowedAt) return;
    this.narrowedAt = now;
    this.concurrency = Math.ceil(Math.min(this.concurrency, Math.max(1, capacity)) / 2);
    if (cause === 'rate-limit') {
      this.pausedUntil = now + Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** this.pauses++);
    }
  }

  /** All the trials lost with one worker count as one outage, and the other workers do not slow down. */
  private countLostWorker({ startedAt }: TrialRecord, now: number): void {
    if (Date.parse(startedAt) <= this.workerLostAt) return;
    this.workerLostAt = now;
    this.outagesInARow++;
  }

  private recover(): void {
    this.outagesInARow = this.pauses = 0;
    if (++this.successes % SUCCESSES_TO_WIDEN === 0) this.concurrency = Math.min(this.widest, this.concurrency + 1);
  }

  private retriesOf(slot: OpenSlot): number {
    return this.retries.get(slotKey(slot))?.count ?? 0;
  }
}
