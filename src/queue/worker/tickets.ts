import type { LimitFunction } from 'p-limit';
import type { Report } from '../messages.js';

type Stage = 'queued' | 'asking' | 'running' | 'done';

interface Ticket {
  stage: Stage;
  dropped: AbortController;
  start(): void;
  parcel: Promise<string>;
}

/**
 * A ticket is worked at most once, and only after the coordinator, asked just then, has given leave. So the job of a
 * dead coordinator never starts, and one that is delivered twice gets the result of the first delivery.
 */
export class Tickets {
  private readonly held = new Map<number, Ticket>();

  constructor(
    private readonly slots: LimitFunction,
    private readonly onAsking: () => void,
  ) {}

  get state(): Pick<Report, Stage> {
    const at = (wanted: Stage): number[] =>
      [...this.held].flatMap(([number, { stage }]) => (stage === wanted ? number : []));
    return { queued: at('queued'), asking: at('asking'), running: at('running'), done: at('done') };
  }

  deliver(number: number, work: (signal: AbortSignal) => Promise<string>): Promise<string> {
    const known = this.held.get(number);
    if (known) return known.parcel;
    let start!: () => void;
    const leave = new Promise<void>((resolve) => (start = resolve));
    const dropped = new AbortController();
    const parcel = this.slots(async () => {
      dropped.signal.throwIfAborted();
      ticket.stage = 'asking';
      this.onAsking();
      await leave;
      dropped.signal.throwIfAborted();
      ticket.stage = 'running';
      return work(dropped.signal).finally(() => (ticket.stage = 'done'));
    });
    const ticket: Ticket = { stage: 'queued', dropped, start, parcel };
    this.held.set(number, ticket);
    return parcel;
  }

  start(number: number): void {
    this.held.get(number)?.start();
  }

  drop(number: number): void {
    const ticket = this.held.get(number);
    this.held.delete(number);
    ticket?.dropped.abort();
    ticket?.start();
  }

  dropAll(): void {
    for (const number of this.held.keys()) this.drop(number);
  }
}
