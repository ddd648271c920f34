import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../errors.js';
import type { Plan } from '../../ledger/types.js';
import type { Executor, TrialJob, TrialRequest, TrialResult, TrialTracker } from '../../runner/job.js';
import { outageOf } from '../../runner/outages.js';
import type { Snapshot } from '../../workspace/types.js';
import type { Connection } from '../connection.js';
import { HEARTBEAT_MS, type Offer, OFFERS_CHANNEL, type Report, toCoordinatorSchema } from '../messages.js';
import { RemoteSession } from './remote-session.js';
import { snapshotServer } from './snapshot-server.js';
import { type Need, WorkerPool } from './worker-pool.js';

interface CoordinatorSettings {
  redis: Connection;
  offer: Offer;
  plan: Plan;
  snapshots: Snapshot[];
  /** The run stops after this long without Redis, or without a worker for one of its trials. */
  waitSeconds: number;
  tell(level: 'info' | 'warning', text: string): void;
}

const POLL_MS = 50;

/** Hands trials to workers. Silence is counted in heartbeats, so that Ctrl-Z here does not make workers look dead. */
export class Coordinator implements Executor {
  private readonly workers = new WorkerPool();
  private readonly needs: (Need & { secondsUnserved: number })[];
  private readonly told = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private secondsWithoutRedis = 0;
  private lastAssignment = 0;
  private isClosed = false;

  constructor(private readonly settings: CoordinatorSettings) {
    const { agents, snapshots } = settings.offer;
    this.needs = agents.flatMap(({ key }) =>
      Object.keys(snapshots).map((snapshot) => ({ agent: key, snapshot, secondsUnserved: 0 })),
    );
  }

  /** Offers the run, and resolves once every agent has a worker that is ready. */
  async open(signal: AbortSignal): Promise<void> {
    const { redis, offer, snapshots, waitSeconds, tell } = this.settings;
    const serve = snapshotServer(redis, snapshots);
    await redis.listen(offer.run, toCoordinatorSchema, (message) =>
      message.type === 'fetch' ? serve(message) : this.receive(message),
    );
    await redis.clearKeys();
    tell('info', `Waiting up to ${waitSeconds} s for workers: agents-bench worker --queue ${redis.shown}`);
    this.timer = setInterval(() => this.heartbeat(), HEARTBEAT_MS);
    this.heartbeat();
    const hasWorker = (key: string): boolean =>
      this.needs.some((need) => need.agent === key && this.workers.bestFor(need));
    while (!offer.agents.every(({ key }) => hasWorker(key))) {
      const problem = this.needs.map((need) => this.obstacleTo(need)).find(Boolean);
      const nextStep = `Start a worker that fits: agents-bench worker --queue ${redis.shown}. --queue-wait waits longer.`;
      if (problem) throw new UserError(problem, nextStep);
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  capacity(): number {
    return this.workers.capacity;
  }

  hasRoomFor({ agent, subject }: Pick<TrialRequest, 'agent' | 'subject'>): boolean {
    const key = this.settings.plan.tasks.length > 0 ? subject : 'repo';
    const need = this.needs.find((need) => need.agent === agent && need.snapshot === key)!;
    const problem = this.obstacleTo(need);
    if (problem) throw new Error(problem);
    return this.secondsWithoutRedis === 0 && (this.workers.bestFor(need)?.spareCapacity ?? 0) > 0;
  }

  async perform(job: TrialJob, tracker: TrialTracker, signal: AbortSignal): Promise<TrialResult> {
    signal.throwIfAborted();
    const session = this.workers.bestFor(job);
    if (!session) return outageOf(job, 'worker', 'The last worker for this trial has left. No call was made.');
    tracker.handedToWorker();
    const interrupt = (): void => session.close('was interrupted.');
    signal.addEventListener('abort', interrupt);
    const result = await session.perform(++this.lastAssignment, job, tracker);
    signal.removeEventListener('abort', interrupt);
    signal.throwIfAborted();
    const worker = {
      name: session.name,
      ...(this.hasOwnSettings(session, job.agent) && { ownSettings: true as const }),
    };
    return { ...this.workers.handleOutage(session, job, result), worker };
  }

  async close(): Promise<void> {
    const { redis, offer } = this.settings;
    this.isClosed = true;
    clearInterval(this.timer);
    for (const session of this.workers.sessions.values()) this.dismiss(session, 'was interrupted.');
    const lastMessage = redis.send(OFFERS_CHANNEL, { ...offer, ended: true }).then(() => redis.clearKeys(offer.run));
    await Promise.race([lastMessage, sleep(2 * HEARTBEAT_MS, undefined, { ref: false })]);
    redis.close();
  }

  private obstacleTo(need: Coordinator['needs'][number]): string | undefined {
    const { redis, waitSeconds } = this.settings;
    if (this.secondsWithoutRedis > waitSeconds)
      return `Redis at ${redis.shown} has been out of reach for ${waitSeconds} s.`;
    return need.secondsUnserved > waitSeconds ? this.workers.whyUnserved(need) : undefined;
  }

  private heartbeat(): void {
    const { redis, offer, waitSeconds, tell } = this.settings;
    if (!redis.check()) {
      if (++this.secondsWithoutRedis === 2) tell('warning', `Redis at ${redis.shown} is out of reach. Trying again.`);
      if (this.secondsWithoutRedis <= waitSeconds) return;
      for (const session of this.workers.sessions.values()) this.dismiss(session, 'was cut off with Redis.');
      return;
    }
    this.secondsWithoutRedis = 0;
    void redis.send(OFFERS_CHANNEL, offer);
    for (const session of this.workers.sessions.values()) {
      session.heartbeat();
      if (session.missedHeartbeats > offer.patience) this.dismiss(session, 'stopped answering.');
    }
    for (const need of this.needs) need.secondsUnserved = this.workers.isServed(need) ? 0 : need.secondsUnserved + 1;
  }

  private receive(report: Report): void {
    if (this.isClosed) return;
    const { redis, offer } = this.settings;
    const session = this.workers.sessions.get(report.seat) ?? new RemoteSession(report, redis, offer);
    this.workers.sessions.set(session.id, session);
    if (report.leaving) return this.dismiss(session, 'was stopped.');
    session.receive(report);
    for (const reason of report.declined) this.tellOnce('warning', `Worker ${session.name} declines: ${reason}`);
    if (report.ready.length > 0)
      this.tellOnce('info', `Worker ${session.name} takes ${session.concurrency} at a time.`);
    for (const agent of Object.keys(report.agents).filter((agent) => this.hasOwnSettings(session, agent))) {
      this.tellOnce(
        'warning',
        `Worker ${session.name} runs ${agent} with other arguments or settings than this machine.`,
      );
    }
  }

  private hasOwnSettings({ report }: RemoteSession, agent: string): boolean {
    return this.settings.plan.agents.some(
      ({ key, settingsHash }) => key === agent && settingsHash !== report.agents[key],
    );
  }

  private dismiss(session: RemoteSession, how: string): void {
    this.workers.sessions.delete(session.id);
    if (!this.isClosed && session.report.ready.length > 0)
      this.settings.tell('warning', `Worker ${session.name} ${how}`);
    session.close(how);
  }

  private tellOnce(level: 'info' | 'warning', text: string): void {
    if (!this.told.has(text)) this.settings.tell(level, text);
    this.told.add(text);
  }
}
