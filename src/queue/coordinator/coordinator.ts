import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../errors.js';
import type { Plan } from '../../ledger/types.js';
import type { Executor, TrialJob, TrialRequest, TrialResult, TrialTracker } from '../../runner/job.js';
import { outageOf } from '../../runner/outages.js';
import type { Snapshot } from '../../workspace/types.js';
import type { Link } from '../link.js';
import { BEAT_MS, type Offer, OFFERS_CHANNEL, type Report, toCoordinatorSchema } from '../messages.js';
import { RemoteSeat } from './remote-seat.js';
import { type Need, Roster } from './roster.js';
import { snapshotServer } from './snapshot-server.js';

interface CoordinatorSettings {
  link: Link;
  offer: Offer;
  plan: Plan;
  snapshots: Snapshot[];
  /** How long the run goes without Redis, or without a worker for one of its trials. */
  waitSeconds: number;
  tell(level: 'info' | 'warning', text: string): void;
}

const POLL_MS = 50;

/** Hands trials to workers. Silence is counted in beats, so that a pause of this process condemns nobody. */
export class Coordinator implements Executor {
  private readonly roster = new Roster();
  private readonly needs: (Need & { unservedBeats: number })[];
  private readonly told = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private beatsWithoutRedis = 0;
  private lastTicket = 0;
  private isClosed = false;

  constructor(private readonly settings: CoordinatorSettings) {
    const { agents, snapshots } = settings.offer;
    this.needs = agents.flatMap(({ key }) =>
      Object.keys(snapshots).map((snapshot) => ({ agent: key, snapshot, unservedBeats: 0 })),
    );
  }

  /** Offers the run, and resolves once every agent has a worker that is ready. */
  async open(signal: AbortSignal): Promise<void> {
    const { link, offer, snapshots, waitSeconds, tell } = this.settings;
    const serve = snapshotServer(link, snapshots);
    await link.listen(offer.run, toCoordinatorSchema, (message) =>
      message.type === 'fetch' ? serve(message) : this.hear(message),
    );
    await link.clearKeys();
    tell('info', `Waiting up to ${waitSeconds} s for workers: agents-bench worker --queue ${link.shown}`);
    this.timer = setInterval(() => this.beat(), BEAT_MS);
    this.beat();
    const isStaffed = (key: string): boolean =>
      this.needs.some((need) => need.agent === key && this.roster.bestFor(need));
    while (!offer.agents.every(({ key }) => isStaffed(key))) {
      const problem = this.needs.map((need) => this.obstacleTo(need)).find(Boolean);
      const nextStep = `Start a worker that fits: agents-bench worker --queue ${link.shown}. --queue-wait waits longer.`;
      if (problem) throw new UserError(problem, nextStep);
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  capacity(): number {
    return this.roster.slots;
  }

  hasRoomFor({ agent, subject }: Pick<TrialRequest, 'agent' | 'subject'>): boolean {
    const key = this.settings.plan.tasks.length > 0 ? subject : 'repo';
    const need = this.needs.find((need) => need.agent === agent && need.snapshot === key)!;
    const problem = this.obstacleTo(need);
    if (problem) throw new Error(problem);
    return this.beatsWithoutRedis === 0 && (this.roster.bestFor(need)?.freeSlots ?? 0) > 0;
  }

  async perform(job: TrialJob, tracker: TrialTracker, signal: AbortSignal): Promise<TrialResult> {
    signal.throwIfAborted();
    const seat = this.roster.bestFor(job);
    if (!seat) return outageOf(job, 'worker', 'The last worker for this trial has left. No call was made.');
    tracker.handedToWorker();
    const interrupt = (): void => seat.close('was interrupted.');
    signal.addEventListener('abort', interrupt);
    const result = await seat.perform(++this.lastTicket, job);
    signal.removeEventListener('abort', interrupt);
    signal.throwIfAborted();
    const worker = { name: seat.name, ...(this.hasOwnSettings(seat, job.agent) && { ownSettings: true as const }) };
    return { ...this.roster.blame(seat, job, result), worker };
  }

  async close(): Promise<void> {
    const { link, offer } = this.settings;
    this.isClosed = true;
    clearInterval(this.timer);
    for (const seat of this.roster.seats.values()) this.dismiss(seat, 'was interrupted.');
    const farewell = link.send(OFFERS_CHANNEL, { ...offer, ended: true }).then(() => link.clearKeys(offer.run));
    await Promise.race([farewell, sleep(2 * BEAT_MS, undefined, { ref: false })]);
    link.close();
  }

  private obstacleTo(need: Coordinator['needs'][number]): string | undefined {
    const { link, waitSeconds } = this.settings;
    if (this.beatsWithoutRedis > waitSeconds)
      return `Redis at ${link.shown} has been out of reach for ${waitSeconds} s.`;
    return need.unservedBeats > waitSeconds ? this.roster.whyUnserved(need) : undefined;
  }

  private beat(): void {
    const { link, offer, waitSeconds, tell } = this.settings;
    if (!link.check()) {
      if (++this.beatsWithoutRedis === 2) tell('warning', `Redis at ${link.shown} is out of reach. Trying again.`);
      if (this.beatsWithoutRedis <= waitSeconds) return;
      for (const seat of this.roster.seats.values()) this.dismiss(seat, 'was cut off with Redis.');
      return;
    }
    this.beatsWithoutRedis = 0;
    void link.send(OFFERS_CHANNEL, offer);
    for (const seat of this.roster.seats.values()) {
      seat.beat();
      if (seat.silentBeats > offer.patience) this.dismiss(seat, 'stopped answering.');
    }
    for (const need of this.needs) need.unservedBeats = this.roster.isServed(need) ? 0 : need.unservedBeats + 1;
  }

  private hear(report: Report): void {
    if (this.isClosed) return;
    const { link, offer } = this.settings;
    const seat = this.roster.seats.get(report.seat) ?? new RemoteSeat(report, link, offer);
    this.roster.seats.set(report.seat, seat);
    if (report.leaving) return this.dismiss(seat, 'was stopped.');
    seat.hear(report);
    for (const reason of report.declined) this.tellOnce('warning', `Worker ${seat.name} declines: ${reason}`);
    if (report.ready.length > 0) this.tellOnce('info', `Worker ${seat.name} takes ${report.slots} at a time.`);
    for (const agent of Object.keys(report.agents).filter((agent) => this.hasOwnSettings(seat, agent))) {
      this.tellOnce('warning', `Worker ${seat.name} runs ${agent} with other arguments or settings than this machine.`);
    }
  }

  private hasOwnSettings({ report }: RemoteSeat, agent: string): boolean {
    return this.settings.plan.agents.some(
      ({ key, settingsHash }) => key === agent && settingsHash !== report.agents[key],
    );
  }

  private dismiss(seat: RemoteSeat, how: string): void {
    this.roster.seats.delete(seat.report.seat);
    if (!this.isClosed && seat.report.ready.length > 0) this.settings.tell('warning', `Worker ${seat.name} ${how}`);
    seat.close(how);
  }

  private tellOnce(level: 'info' | 'warning', text: string): void {
    if (!this.told.has(text)) this.settings.tell(level, text);
    this.told.add(text);
  }
}
