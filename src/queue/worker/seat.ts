import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { TrialJob } from '../../runner/job.js';
import { BEAT_MS, type Chunk, type ToCoordinator, type ToSeat, toSeatSchema } from '../messages.js';
import { unwrap, wrap } from '../parcels.js';
import { Outfit } from './outfit.js';
import { Tickets } from './tickets.js';
import type { Workshop } from './types.js';

const ASK_AGAIN_MS = 3000;

/** A job that stalls may come back any number of times, as that costs no call. The worker's slots are the real limit. */
const DELIVERY = {
  concurrency: 10_000,
  lockDuration: 10_000,
  stalledInterval: 5000,
  maxStalledCount: 1_000_000,
  runRetryDelay: 250,
};

/** A worker's part in one run. Once it is left, its id is never used again, and so no ticket of it can come back. */
export class Seat {
  silentBeats = 0;
  private readonly id = randomUUID();
  private readonly ended = new AbortController();
  private readonly outfit: Outfit;
  private readonly tickets: Tickets;
  private readonly opening: Promise<unknown>;
  private jobs: Worker<string, string> | undefined;
  private onChunk: ((chunk: Chunk) => void) | undefined;

  constructor(
    private readonly shop: Workshop,
    private readonly offer: { run: string; toolVersion: string },
  ) {
    const { signal } = this.ended;
    setMaxListeners(0, signal);
    this.outfit = new Outfit(shop);
    this.tickets = new Tickets(shop.slots, () => void this.report());
    shop.link
      .listen(this.id, toSeatSchema, (message) => this.hear(message))
      .then((stop) => (signal.aborted ? stop() : signal.addEventListener('abort', stop)))
      .then(() => this.report())
      .catch(() => {});
    const onChange = (): void => {
      if (!signal.aborted && this.outfit.state.ready.length > 0) this.jobs ??= this.takeJobs();
      void this.report();
    };
    this.opening = this.outfit.prepare(offer, { fetch: (hash, offset) => this.fetch(hash, offset), onChange, signal });
  }

  report(): Promise<void> {
    const { name: worker, slots } = this.shop;
    const state = { ...this.outfit.state, ...this.tickets.state, leaving: this.ended.signal.aborted };
    return this.say({ type: 'report', seat: this.id, worker, slots: slots.concurrency, ...state });
  }

  /** Ends its running trials too: nobody would record them. */
  async leave(): Promise<void> {
    this.ended.abort();
    this.tickets.dropAll();
    const farewell = Promise.allSettled([this.report(), this.jobs?.close(true)]);
    await this.opening;
    await this.outfit.close();
    await Promise.race([farewell, sleep(BEAT_MS, undefined, { ref: false })]);
  }

  private say(message: ToCoordinator): Promise<void> {
    return this.shop.link.send(this.offer.run, message);
  }

  private hear(message: ToSeat): void {
    this.silentBeats = 0;
    if (message.type === 'chunk') return this.onChunk?.(message);
    for (const number of message.drop) this.tickets.drop(number);
    for (const number of message.start) this.tickets.start(number);
  }

  private takeJobs(): Worker<string, string> {
    const { link } = this.shop;
    const options = { ...DELIVERY, connection: link.jobs, prefix: link.keyPrefixOf(this.offer.run) };
    return new Worker<string, string>(this.id, ({ name, data }) => this.deliver(Number(name), data), options)
      .on('completed', () => void this.report())
      .on('error', () => {});
  }

  private deliver(number: number, parcel: string): Promise<string> {
    this.ended.signal.throwIfAborted();
    return this.tickets.deliver(number, async (signal) => {
      const job = JSON.parse((await unwrap(parcel)).toString()) as TrialJob;
      const result = await this.outfit.perform(job, signal);
      const { ending } = result.evidence;
      const how = ending.kind === 'outage' ? `${ending.cause} outage` : ending.kind;
      this.shop.log(`Trial ${number} of ${job.agent}: ${how} after ${(result.wallMs / 1000).toFixed(1)} s`);
      return wrap(JSON.stringify(result));
    });
  }

  private fetch(hash: string, offset: number): Promise<Chunk> {
    const { signal } = this.ended;
    signal.throwIfAborted();
    const ask = (): void => void this.say({ type: 'fetch', seat: this.id, hash, offset });
    const asking = setInterval(ask, ASK_AGAIN_MS);
    let giveUp!: () => void;
    return new Promise<Chunk>((resolve, reject) => {
      signal.addEventListener('abort', (giveUp = () => reject(signal.reason as Error)));
      this.onChunk = (chunk) => chunk.hash === hash && chunk.offset === offset && resolve(chunk);
      ask();
    }).finally(() => {
      clearInterval(asking);
      signal.removeEventListener('abort', giveUp);
    });
  }
}
