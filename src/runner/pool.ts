import { setTimeout as sleep } from 'node:timers/promises';
import { needsJudge } from '../checks/needs.js';
import { messageOf } from '../errors.js';
import { studiesOf } from '../experiments/studies.js';
import { experimentOf } from '../ledger/history.js';
import { trialsOf } from '../ledger/read.js';
import type { Stop, TrialRecord } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { Backoff, isFatal } from './backoff.js';
import { Budget, type Limits } from './budget.js';
import type { RunEvent } from './events.js';
import type { Executor, TrialJob, TrialRequest, TrialResult, TrialSource } from './job.js';
import { Milestones } from './milestones.js';
import { outageOf } from './perform.js';
import { ProgressMeter } from './progress.js';
import { recordTrial } from './record.js';
import { Reuse } from './reuse.js';
import { SameModel } from './same-model.js';
import { type OpenSlot, Schedule } from './schedule.js';

export interface PoolSettings {
  ledger: LedgerWriter;
  source: TrialSource;
  executor: Executor;
  limits: Limits;
  concurrency: number;
  fresh: boolean;
  /** Agents whose settings are no longer the plan's. Their trials say so, and have no part in reuse. */
  reconfigured?: string[];
  signal: AbortSignal;
  onEvent(event: RunEvent): void;
  /** Where it is given, nothing past the first rounds starts until it says yes. */
  confirmRest?(): Promise<boolean>;
}

const WAIT_STEP_MS = 100;

/** Runs the trials that the experiment asks for, until it asks for none. Returns why it stopped sooner, if it did. */
export function runTrials(settings: PoolSettings): Promise<Stop | undefined> {
  return new Pool(settings).run();
}

class Pool {
  private readonly schedule: Schedule;
  private readonly budget: Budget;
  private readonly backoff: Backoff;
  private readonly reuse: Reuse;
  private readonly sameModel: SameModel;
  private readonly milestones: Milestones;
  private readonly meter: ProgressMeter;
  private readonly running = new Set<Promise<void>>();
  private readonly announced = new Set<string>();
  private stop: Stop | undefined;

  constructor(private readonly settings: PoolSettings) {
    const { run } = settings.ledger;
    const shuffleSeed = run.plan.design.kind === 'tasks' ? run.plan.seed : undefined;
    this.schedule = new Schedule(studiesOf(experimentOf(run.plan)), trialsOf(run), shuffleSeed);
    this.budget = new Budget(settings.limits, run);
    this.backoff = new Backoff(settings.concurrency);
    this.reuse = new Reuse(run, settings.fresh);
    this.sameModel = new SameModel(trialsOf(run));
    this.milestones = new Milestones(run, this.schedule, settings);
    this.meter = new ProgressMeter(run, this.budget);
  }

  async run(): Promise<Stop | undefined> {
    const { ledger, signal } = this.settings;
    this.settings.onEvent({ type: 'started', run: ledger.run, progress: this.meter.read(0) });
    while (this.running.size > 0 || (!this.stop && !signal.aborted && this.schedule.wants())) {
      const isWaiting = await this.startWhatIsReady().catch((error: unknown) => this.fail(error));
      if (this.running.size > 0 || isWaiting)
        await Promise.race([...this.running, ...(isWaiting ? [sleep(WAIT_STEP_MS)] : [])]);
    }
    if (signal.aborted) return { reason: 'interrupted', detail: '' };
    return this.schedule.wants() ? this.stop : undefined;
  }

  /** True where a slot is only waiting for its back-off to pass, or for a worker. */
  private async startWhatIsReady(): Promise<boolean> {
    if (!this.stop && !this.settings.signal.aborted && !(await this.milestones.pass())) {
      this.stop = { reason: 'budget', detail: 'You chose to stop after the first rounds.' };
    }
    while (!this.stop && !this.settings.signal.aborted && this.running.size < this.backoff.concurrency) {
      const slot = this.schedule.peek((slot) => this.mayStart(slot) && this.isDue(slot));
      if (!slot) return this.schedule.peek((slot) => this.mayStart(slot)) !== undefined;
      if (!(await this.start(this.schedule.requestFor(slot)))) break;
    }
    return false;
  }

  private mayStart(slot: OpenSlot): boolean {
    return !this.milestones.holdsBack(slot) && !(this.running.size > 0 && this.reuse.isUndecided(slot));
  }

  private isDue(slot: OpenSlot): boolean {
    return this.backoff.readyAt(slot) <= Date.now() && (this.settings.executor.hasRoomFor?.(slot) ?? true);
  }

  /** False where the limits leave no room for it, at least while other trials hold theirs. */
  private async start(request: TrialRequest): Promise<boolean> {
    const { source, executor, signal } = this.settings;
    const job = await source.jobFor(request);
    const inputKey = this.isReconfigured(job) ? undefined : this.reuse.keyOf(job);
    const reused = inputKey === undefined ? undefined : await this.reuse.take(job, inputKey);
    const obstacle = source.obstacleTo?.(request);
    const free = obstacle === undefined ? reused : outageOf(job, 'setup', obstacle);
    const hold = free ? { calls: 0, usd: 0 } : this.budget.reserve(request, job.checks.some(needsJudge) ? 2 : 1);
    if ('limit' in hold) {
      if (this.running.size === 0) this.stop = { reason: 'budget', detail: `One more trial could pass ${hold.limit}.` };
      return false;
    }

    this.schedule.take(request);
    const trial = this.complete(request, job, inputKey, async () => free ?? executor.perform(job, signal))
      .catch((error: unknown) => this.fail(error))
      .then(() => {
        this.budget.release(hold);
        this.running.delete(trial);
      });
    this.running.add(trial);
    return true;
  }

  private async complete(
    request: TrialRequest,
    job: TrialJob,
    inputKey: string | undefined,
    perform: () => Promise<TrialResult>,
  ): Promise<void> {
    const { ledger, source, signal } = this.settings;
    const began = { id: ledger.openTrial(), startedAt: new Date().toISOString() };
    const performed = this.sameModel.admit(job, await perform());
    const result = { ...performed, ...(await source.grade?.(request, performed, signal)) };
    signal.throwIfAborted();
    const retried = this.backoff.willRetry(request, result.evidence.ending);
    const reconfigured = this.isReconfigured(job) || undefined;
    const record = recordTrial(ledger, { ...began, request, job, result, retried, inputKey, reconfigured });
    this.schedule.finish(record);
    this.budget.charge(record);
    this.backoff.observe(record, this.settings.executor.capacity?.());
    this.reuse.observe(record);
    this.settings.onEvent({ type: 'trial', record, progress: this.meter.count(this.running.size - 1) });
    this.answerOutage(record);
  }

  private isReconfigured({ agent }: TrialJob): boolean {
    return this.settings.reconfigured?.includes(agent) ?? false;
  }

  private answerOutage({ agent, subject, ending }: TrialRecord): void {
    if (ending.kind !== 'outage') return;
    const resets = ending.resetsAt ? ` The limit resets at ${ending.resetsAt}.` : '';
    if (isFatal(ending) || this.backoff.isHopeless) {
      this.stop = { reason: 'outage', detail: `${agent} cannot go on (${ending.cause}): ${ending.detail}${resets}` };
    }
    const topic = `${ending.cause === 'setup' ? subject : agent}: ${ending.cause} outage`;
    if (this.announced.has(topic)) return;
    this.announced.add(topic);
    this.settings.onEvent({ type: 'notice', level: 'warning', text: `${topic}: ${ending.detail}` });
  }

  /** Trials that are under way still end and are recorded: they have been paid for. */
  private fail(error: unknown): false {
    this.stop ??= { reason: 'outage', detail: `The run cannot go on: ${messageOf(error)}` };
    return false;
  }
}
