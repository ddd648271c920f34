import { OPENING_TRIALS } from '../experiments/schedule.js';
import type { Method } from '../experiments/types.js';
import type { Run } from '../ledger/types.js';
import type { RunEvent } from './events.js';
import type { OpenSlot, TrialOrder } from './trial-order.js';

interface Audience {
  onEvent(event: RunEvent): void;
  confirmRest?(): Promise<boolean>;
}

/** An adaptive run shows what it has at two points, after one trial of every case and after five. */
export class Milestones {
  private ahead: 'first-look' | 'first-rounds' | undefined;

  constructor(
    { pausesEarly }: Method,
    private readonly run: Run,
    private readonly order: TrialOrder,
    private readonly audience: Audience,
  ) {
    const pauses = pausesEarly && run.plan.design.runs === undefined;
    if (pauses && order.wants(isEarly)) this.ahead = run.records.length === 0 ? 'first-look' : 'first-rounds';
  }

  holdsBack(slot: OpenSlot): boolean {
    return this.ahead !== undefined && this.audience.confirmRest !== undefined && !isEarly(slot);
  }

  /** Announces what has been reached. False where the user would rather stop there. */
  async pass(): Promise<boolean> {
    if (this.ahead === 'first-look') {
      if (this.order.wants(({ slot, arm, depth }) => slot === 0 && arm === 'present' && depth === 0)) return true;
      if (this.run.records.length > 0) this.audience.onEvent({ type: 'milestone', reached: 'first-look' });
      this.ahead = 'first-rounds';
    }
    if (!this.ahead || this.order.wants(isEarly)) return true;
    this.ahead = undefined;
    if (!this.order.wants()) return true;
    this.audience.onEvent({ type: 'milestone', reached: 'first-rounds' });
    return (await this.audience.confirmRest?.()) ?? true;
  }
}

function isEarly({ slot }: OpenSlot): boolean {
  return slot < OPENING_TRIALS;
}
