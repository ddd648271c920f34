import { randomUUID } from 'node:crypto';
import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { TrialJob } from '../../runner/job.js';
import { compress, decompress } from '../compression.js';
import { type Chunk, HEARTBEAT_MS, type ToCoordinator, type ToWorker, toWorkerSchema } from '../messages.js';
import { Assignments } from './assignments.js';
import { RunResources } from './run-resources.js';
import type { WorkerContext } from './types.js';

const ASK_AGAIN_MS = 3000;

/**
 * BullMQ may deliver a stalled job any number of times, because that costs no call. It need not limit concurrency
 * either, because `Assignments` does.
 */
const DELIVERY = {
  concurrency: 10_000,
  lockDuration: 10_000,
  stalledInterval: 5000,
  maxStalledCount: 1_000_000,
  runRetryDelay: 250,
};

/** A session is a worker's part in one run. Its id is never used again, so no old assignment can come back. */
export class WorkerSession {
  missedHeartbeats = 0;
  private readonly id = randomUUID();
  private readonly ended = new AbortController();
  private readonly resources: RunResources;
  private readonly assignments: Assignments;
  private readonly opening: Promise<unknown>;
  private readonly chunks = new EventEmitter();
  private jobs: Worker<string, string> | undefined;

  constructor(
    private readonly context: WorkerContext,
    private readonly offer: { run: string; toolVersion: string },
  ) {
    const { signal } = this.ended;
    setMaxListeners(0, signal);
    this.resources = new RunResources(context);
    this.assignments = new Assignments(context.limit, signal, () => void this.report());
    context.redis
      .listen(this.id, toWorkerSchema, (message) => this.receive(message))
      .then((stop) => (signal.aborted ? stop() : signal.addEventListener('abort', stop)))
      .then(() => this.report())
      .catch(() => {});
    const onChange = (): void => {
      if (!signal.aborted && this.resources.state.ready.length > 0) this.jobs ??= this.takeJobs();
      void this.report();
    };
    this.opening = this.resources.prepare(offer, {
      fetch: (hash, offset) => this.fetch(hash, offset),
      onChange,
      signal,
    });
  }

  report(): Promise<void> {
    const { name: worker, limit } = this.context;
    const state = { ...this.resources.state, ...this.assignments.state, leaving: this.ended.signal.aborted };
    return this.send({ type: 'report', seat: this.id, worker, slots: limit.concurrency, ...state });
  }

  /** This ends the session's running trials too, because nobody would record them. */
  async leave(): Promise<void> {
    this.ended.abort();
    const lastMessage = Promise.allSettled([this.report(), this.jobs?.close(true)]);
    await this.opening;
    await this.resources.close();
    await Promise.race([lastMessage, sleep(HEARTBEAT_MS, undefined, { ref: false })]);
  }

  private send(message: ToCoordinator): Promise<void> {
    return this.context.redis.send(this.offer.run, message);
  }

  private receive(message: ToWorker): void {
    this.missedHeartbeats = 0;
    if (message.type === 'chunk') return void this.chunks.emit(`${message.hash} ${message.offset}`, message);
    for (const number of message.drop) this.assignments.drop(number);
    for (const number of message.start) this.assignments.start(number);
    for (const { assignment, turn, isAllowed } of message.turns)
      this.assignments.answerTurn(assignment, turn, isAllowed);
  }

  private takeJobs(): Worker<string, string> {
    const { redis } = this.context;
    const options = { ...DELIVERY, connection: redis.jobs, prefix: redis.keyPrefixOf(this.offer.run) };
    return new Worker<string, string>(this.id, ({ name, data }) => this.deliver(Number(name), data), options)
      .on('completed', () => void this.report())
      .on('error', () => {});
  }

  private deliver(number: number, payload: string): Promise<string> {
    this.ended.signal.throwIfAborted();
    return this.assignments.deliver(number, async (signal) => {
      const job = JSON.parse((await decompress(payload)).toString()) as TrialJob;
      const result = await this.resources.perform(job, signal, (paid) =>
        this.assignments.askForTurn(number, paid, signal),
      );
      const { ending } = result.evidence;
      const how = ending.kind === 'outage' ? `${ending.cause} outage` : ending.kind;
      this.context.log(`Trial ${number} of ${job.agent}: ${how} after ${(result.wallMs / 1000).toFixed(1)} s`);
      return compress(JSON.stringify(result));
    });
  }

  private async fetch(hash: string, offset: number): Promise<Chunk> {
    const ask = (): void => void this.send({ type: 'fetch', seat: this.id, hash, offset });
    const asking = setInterval(ask, ASK_AGAIN_MS);
    ask();
    try {
      const [chunk] = await once(this.chunks, `${hash} ${offset}`, { signal: this.ended.signal });
      return chunk as Chunk;
    } finally {
      clearInterval(asking);
    }
  }
}
