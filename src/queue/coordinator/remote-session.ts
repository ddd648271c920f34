import { Queue } from 'bullmq';
import { messageOf } from '../../errors.js';
import type { PaidCall } from '../../ledger/types.js';
import type { TrialJob, TrialResult, TrialTracker } from '../../runner/job.js';
import { outageOf } from '../../runner/outages.js';
import { turnCountOf } from '../../suite/turns.js';
import { inertLine } from '../../text/terminal.js';
import { compress } from '../compression.js';
import type { Connection } from '../connection.js';
import type { Offer, Report, ToWorker } from '../messages.js';
import { readResult } from './result.js';

/** A large job or result on a slow network may take this many times as long as a heartbeat is waited for. */
const PATIENCE_IN_TRANSIT = 10;

interface Assignment {
  number: number;
  job: TrialJob;
  tracker: TrialTracker;
  /** The worker has been told to start this many turns, and each counts as paid for from then on. */
  turnsAllowed: number;
  /** The worker has reported these turns as ended. */
  paid: PaidCall[];
  isRefusedMore?: true;
  heartbeatsInTransit: number;
  syncing: Promise<void>;
  settle(result: TrialResult): void;
}

/** The coordinator keeps one of these for each worker's session. An assignment never moves, and is settled once. */
export class RemoteSession {
  missedHeartbeats = 0;
  private readonly assignments = new Map<number, Assignment>();
  private queue: Queue<string, string> | undefined;

  constructor(
    public report: Report,
    private readonly redis: Connection,
    private readonly offer: Offer,
  ) {}

  get id(): string {
    return this.report.seat;
  }

  get concurrency(): number {
    return this.report.slots;
  }

  get name(): string {
    return inertLine(this.report.worker);
  }

  get spareCapacity(): number {
    return this.concurrency - this.assignments.size;
  }

  perform(number: number, job: TrialJob, tracker: TrialTracker): Promise<TrialResult> {
    return new Promise((resolve) => {
      const settle = (result: TrialResult): void => {
        this.assignments.delete(number);
        resolve(result);
      };
      const assignment = {
        number,
        job,
        tracker,
        turnsAllowed: 0,
        paid: [],
        heartbeatsInTransit: 0,
        syncing: Promise.resolve(),
        settle,
      };
      this.assignments.set(number, assignment);
      this.sync(assignment);
    });
  }

  receive(report: Report): void {
    this.report = report;
    this.missedHeartbeats = 0;
    for (const { assignment, paid } of report.betweenTurns) this.considerTurn(this.assignments.get(assignment), paid);
    this.sendOrders();
    for (const assignment of this.inTransit()) this.sync(assignment);
  }

  heartbeat(): void {
    this.missedHeartbeats++;
    for (const assignment of this.inTransit()) {
      if (++assignment.heartbeatsInTransit <= PATIENCE_IN_TRANSIT * this.offer.patience) continue;
      this.lose(assignment, 'and Redis did not pass a trial on. Is Redis out of memory?');
    }
  }

  /** Ends every assignment as an outage. `how` completes a sentence that begins with the worker's name. */
  close(how: string): void {
    for (const assignment of this.assignments.values()) this.lose(assignment, how);
    this.queue?.close().catch(() => {});
  }

  private sendOrders(): void {
    const { queued, asking, running, done, betweenTurns } = this.report;
    const start = asking.filter((number) => this.assignments.has(number));
    const drop = [...queued, ...asking, ...running, ...done].filter((number) => !this.assignments.has(number));
    for (const number of start) this.assignments.get(number)!.turnsAllowed ||= 1;
    const turns = betweenTurns.flatMap(({ assignment, paid }) => {
      const { turnsAllowed = 0, isRefusedMore } = this.assignments.get(assignment) ?? {};
      const isAllowed = turnsAllowed > paid.length;
      return isAllowed || isRefusedMore ? { assignment, turn: paid.length + 1, isAllowed } : [];
    });
    void this.redis.send(this.id, { type: 'orders', start, drop, turns } satisfies ToWorker);
  }

  /** A worker repeats its question until it has the answer, and the budget is asked only the first time. */
  private considerTurn(assignment: Assignment | undefined, paid: PaidCall[]): void {
    if (!assignment || paid.length !== assignment.turnsAllowed || paid.length === assignment.paid.length) return;
    if (paid.length >= turnCountOf(assignment.job)) return this.lose(assignment, 'asked for a turn too many.');
    assignment.paid = paid;
    assignment.tracker.turnStarts(paid).then(
      (isAllowed) => {
        if (isAllowed) assignment.turnsAllowed++;
        else assignment.isRefusedMore = true;
        this.sendOrders();
      },
      (error: unknown) => this.lose(assignment, `could not be given its next turn: ${messageOf(error)}.`),
    );
  }

  private inTransit(): Assignment[] {
    const held = [...this.report.queued, ...this.report.asking, ...this.report.running];
    return [...this.assignments.values()].filter(({ number }) => !held.includes(number));
  }

  /** Sends the job or collects its result. If that fails, the worker's next report causes another try. */
  private sync(assignment: Assignment): void {
    assignment.syncing = assignment.syncing.then(() => this.syncOnce(assignment)).catch(() => {});
  }

  /** A job that Redis has lost is added again. That is safe, because a worker never runs an assignment twice. */
  private async syncOnce(assignment: Assignment): Promise<void> {
    if (!this.assignments.has(assignment.number)) return;
    const queue = (this.queue ??= this.openQueue());
    const jobId = `assignment-${assignment.number}`;
    const state = await queue.getJobState(jobId);
    if (state === 'completed') {
      const payload = (await queue.getJob(jobId))?.returnvalue;
      if (payload === undefined) return;
      await this.accept(assignment, payload);
      await queue.remove(jobId);
    } else if (state === 'unknown' || state === 'failed') {
      await queue.remove(jobId);
      await queue.add(String(assignment.number), await compress(JSON.stringify(assignment.job)), { jobId });
    }
  }

  private async accept(assignment: Assignment, payload: string): Promise<void> {
    try {
      const result = await readResult(payload, assignment.job);
      if (result.paid.length > assignment.turnsAllowed) throw new Error('it was never started');
      assignment.settle(result);
    } catch (error) {
      this.lose(assignment, `sent a result that cannot be used: ${messageOf(error)}.`);
    }
  }

  private lose({ job, turnsAllowed, paid, settle }: Assignment, how: string): void {
    const cost = turnsAllowed > 0 ? 'Its call counts as paid for.' : 'No call was made.';
    const result = outageOf(job, 'worker', `Worker ${this.name} ${how} ${cost}`);
    const { usage, ending } = result.evidence;
    settle({ ...result, paid: turnsAllowed > paid.length ? [...paid, { usage, ending }] : paid });
  }

  private openQueue(): Queue<string, string> {
    const options = { prefix: this.redis.keyPrefixOf(this.offer.run), streams: { events: { maxLen: 10 } } };
    return new Queue<string, string>(this.id, { ...options, connection: this.redis.jobs }).on('error', () => {});
  }
}
