import { Queue } from 'bullmq';
import { messageOf } from '../../errors.js';
import type { TrialJob, TrialResult } from '../../runner/job.js';
import { outageOf } from '../../runner/outages.js';
import { inertLine } from '../../text/terminal.js';
import type { Link } from '../link.js';
import type { Offer, Report, ToSeat } from '../messages.js';
import { wrap } from '../parcels.js';
import { readResult } from './result.js';

/** A job or a result may be large, and the line slow. */
const PATIENCE_IN_TRANSIT = 10;

interface Ticket {
  number: number;
  job: TrialJob;
  /** Set as leave to start is given. From then on the call counts as paid for. */
  mayStart: boolean;
  beatsInTransit: number;
  following: Promise<void>;
  settle(result: TrialResult): void;
}

/** A worker's seat as the coordinator sees it. A ticket never moves to another seat, and is settled once. */
export class RemoteSeat {
  silentBeats = 0;
  private readonly tickets = new Map<number, Ticket>();
  private queue: Queue<string, string> | undefined;

  constructor(
    public report: Report,
    private readonly link: Link,
    private readonly offer: Offer,
  ) {}

  get name(): string {
    return inertLine(this.report.worker);
  }

  get freeSlots(): number {
    return this.report.slots - this.tickets.size;
  }

  perform(number: number, job: TrialJob): Promise<TrialResult> {
    return new Promise((resolve) => {
      const settle = (result: TrialResult): void => {
        this.tickets.delete(number);
        resolve(result);
      };
      const ticket = { number, job, mayStart: false, beatsInTransit: 0, following: Promise.resolve(), settle };
      this.tickets.set(number, ticket);
      this.follow(ticket);
    });
  }

  hear(report: Report): void {
    this.report = report;
    this.silentBeats = 0;
    const { queued, asking, running, done } = report;
    const start = asking.filter((number) => this.tickets.has(number));
    const drop = [...queued, ...asking, ...running, ...done].filter((number) => !this.tickets.has(number));
    for (const number of start) this.tickets.get(number)!.mayStart = true;
    void this.link.send(report.seat, { type: 'orders', start, drop } satisfies ToSeat);
    for (const ticket of this.inTransit()) this.follow(ticket);
  }

  beat(): void {
    this.silentBeats++;
    for (const ticket of this.inTransit()) {
      if (++ticket.beatsInTransit <= PATIENCE_IN_TRANSIT * this.offer.patience) continue;
      this.lose(ticket, 'and Redis did not pass a trial on. Is Redis out of memory?');
    }
  }

  /** Ends every ticket as an outage. `how` follows the worker's name. */
  close(how: string): void {
    for (const ticket of this.tickets.values()) this.lose(ticket, how);
    this.queue?.close().catch(() => {});
  }

  private inTransit(): Ticket[] {
    const held = [...this.report.queued, ...this.report.asking, ...this.report.running];
    return [...this.tickets.values()].filter(({ number }) => !held.includes(number));
  }

  /** A failure is left to the next report. */
  private follow(ticket: Ticket): void {
    ticket.following = ticket.following.then(() => this.step(ticket)).catch(() => {});
  }

  /** Where Redis has lost the job it is added again: a seat answers a second delivery from the first one's call. */
  private async step(ticket: Ticket): Promise<void> {
    if (!this.tickets.has(ticket.number)) return;
    const queue = (this.queue ??= this.openQueue());
    const jobId = `ticket-${ticket.number}`;
    const state = await queue.getJobState(jobId);
    if (state === 'completed') {
      const parcel = (await queue.getJob(jobId))?.returnvalue;
      if (parcel === undefined) return;
      await this.accept(ticket, parcel);
      await queue.remove(jobId);
    } else if (state === 'unknown' || state === 'failed') {
      await queue.remove(jobId);
      await queue.add(String(ticket.number), await wrap(JSON.stringify(ticket.job)), { jobId });
    }
  }

  private async accept(ticket: Ticket, parcel: string): Promise<void> {
    try {
      const result = await readResult(parcel, ticket.job);
      if (result.paid.length > 0 && !ticket.mayStart) throw new Error('it was never started');
      ticket.settle(result);
    } catch (error) {
      this.lose(ticket, `sent a result that cannot be used: ${messageOf(error)}.`);
    }
  }

  private lose({ job, mayStart, settle }: Ticket, how: string): void {
    const cost = mayStart ? 'Its call counts as paid for.' : 'No call was made.';
    const result = outageOf(job, 'worker', `Worker ${this.name} ${how} ${cost}`);
    const { usage, ending } = result.evidence;
    settle({ ...result, paid: mayStart ? [{ usage, ending }] : [] });
  }

  private openQueue(): Queue<string, string> {
    const options = { prefix: this.link.keyPrefixOf(this.offer.run), streams: { events: { maxLen: 10 } } };
    return new Queue<string, string>(this.report.seat, { ...options, connection: this.link.jobs }).on(
      'error',
      () => {},
    );
  }
}
