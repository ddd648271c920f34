import { setTimeout as sleep } from 'node:timers/promises';
import { needsJudge } from '../checks/needs.js';
import type { Method } from '../experiments/types.js';
import { experimentOf } from '../ledger/history.js';
import { trialsOf, ungradedOf } from '../ledger/read.js';
import type { Stop, TrialRecord, UngradedTrial } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { turnCountOf } from '../suite/turns.js';
import { Backoff, isFatal } from './backoff.js';
import { Budget, type Hold, judgeKindOf, type Limits, turnKindOf } from './budget.js';
import { payForSummary } from './compaction.js';
import type { RunEvent } from './events.js';
import { stopForJudge } from './graders.js';
import type { Executor, TrialJob, TrialRequest, TrialResult, TrialSource } from './job.js';
import type { LocalExecutor } from './local-executor.js';
import { Milestones } from './milestones.js';
import { OpenTrial } from './open-trial.js';
import { outageOf } from './outages.js';
import { ProgressMeter } from './progress.js';
import type { TrialHead } from './record.js';
import { finishGrading } from './regrade.js';
import { Reuse } from './reuse.js';
import { SameModel } from './same-model.js';
import { type OpenSlot, TrialOrder } from './trial-order.js';
import { stopAfter } from './stop.js';

export interface PoolSettings {
  method: Method;
  ledger: LedgerWriter;
  source: TrialSource;
  executor: Executor;
  /** This machine, which grades what an earlier stop left ungraded. */
  local: LocalExecutor;
  limits: Limits;
  concurrency: number;
  fresh: boolean;
  sharedFolders: string[];
  /** These are agents whose settings are no longer the plan's. Their trials say so, and have no part in reuse. */
  reconfigured?: string[];
  signal: AbortSignal;
  onEvent(event: RunEvent): void;
  /** If this is given, nothing past the first rounds starts until it returns true. */
  confirmRest?(): Promise<boolean>;
}

interface Start {
  head: TrialHead;
  request: TrialRequest;
  job: TrialJob;
  holds?: Hold[];
  /** Its call was made before the resume. */
  isFromBefore?: boolean;
}

const WAIT_STEP_MS = 100;

/** Runs the trials that the experiment asks for, until it asks for none. Returns why it stopped sooner, if it did. */
export function runTrials(settings: PoolSettings): Promise<Stop | undefined> {
  return new Pool(settings).run();
}

class Pool {
  private readonly order: TrialOrder;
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
    const { method } = settings;
    const studies = method.studies(experimentOf(method, run.plan));
    this.order = new TrialOrder(studies, trialsOf(run), method.shuffles ? run.plan.seed : undefined);
    this.budget = new Budget(settings.limits, run);
    this.backoff = new Backoff(settings.concurrency);
    this.reuse = new Reuse(run, settings.sharedFolders, settings.fresh);
    this.sameModel = new SameModel(trialsOf(run));
    this.milestones = new Milestones(method, run, this.order, settings);
    this.meter = new ProgressMeter(method, run, this.budget);
  }

  async run(): Promise<Stop | undefined> {
    const { ledger, signal } = this.settings;
    this.settings.onEvent({ type: 'started', run: ledger.run, progress: this.meter.read(0) });
    for (const trial of ungradedOf(ledger.run)) await this.resume(trial).catch((error: unknown) => this.fail(error));
    await Promise.all(this.running);
    while (this.running.size > 0 || (!this.stop && !signal.aborted && this.order.wants())) {
      // A call that has ended leaves room in the budget while its trial is still being graded.
      const released = this.budget.nextRelease();
      const isWaiting = await this.startWhatIsReady().catch((error: unknown) => this.fail(error));
      if (this.running.size > 0 || isWaiting)
        await Promise.race([...this.running, released, ...(isWaiting ? [sleep(WAIT_STEP_MS)] : [])]);
    }
    if (signal.aborted) return { reason: 'interrupted', detail: '' };
    return this.order.wants() || ledger.unfinished().length > 0 ? this.stop : undefined;
  }

  /** Returns true if a slot is only waiting for its back-off to pass, or for a worker. */
  private async startWhatIsReady(): Promise<boolean> {
    if (!this.stop && !this.settings.signal.aborted && !(await this.milestones.pass())) {
      this.stop = { reason: 'budget', detail: 'You chose to stop after the first rounds.' };
    }
    while (!this.stop && !this.settings.signal.aborted && this.running.size < this.backoff.concurrency) {
      const slot = this.order.peek((slot) => this.mayStart(slot) && this.isDue(slot));
      if (!slot) return this.order.peek((slot) => this.mayStart(slot)) !== undefined;
      if (!(await this.start(this.order.requestFor(slot)))) break;
    }
    return false;
  }

  private mayStart(slot: OpenSlot): boolean {
    return !this.milestones.holdsBack(slot) && !(this.running.size > 0 && this.reuse.isUndecided(slot));
  }

  private isDue(slot: OpenSlot): boolean {
    return this.backoff.readyAt(slot) <= Date.now() && (this.settings.executor.hasRoomFor?.(slot) ?? true);
  }

  /** Returns false if the limits leave no room for the trial, at least while other trials are running. */
  private async start(request: TrialRequest): Promise<boolean> {
    const { ledger, source, executor, signal } = this.settings;
    const summary = source.missingSummary?.(request);
    if (summary) {
      await payForSummary(summary, request, { ledger, budget: this.budget, signal });
      // The wait was long, so what should start next is decided again.
      return true;
    }
    const planned = await source.jobFor(request);
    const key = this.takesPartInReuse(planned) ? this.reuse.keyOf(planned) : undefined;
    const reused = key === undefined ? undefined : await this.reuse.take(planned, key);
    const obstacle = source.obstacleTo?.(request);
    const free = obstacle === undefined ? reused : outageOf(planned, 'setup', obstacle);
    const turns = Array.from({ length: turnCountOf(planned) }, (_, index) => turnKindOf(request, index));
    const kinds = planned.checks.some(needsJudge) ? [...turns, judgeKindOf(request)] : turns;
    const holds = free ? [] : this.budget.reserve(kinds);
    if (typeof holds === 'string') {
      const detail = `One more trial could pass --${holds}.`;
      if (this.running.size === 0) this.stop ??= { reason: 'budget', detail, limit: holds };
      return false;
    }

    const [cap] = holds.slice(0, turns.length).flatMap((hold) => this.budget.capFor(hold) ?? []);
    const maxCost = this.settings.local.agent(request.agent).capsCost ? cap : undefined;
    const judgesOnce = (executor !== this.settings.local && this.settings.limits.maxCalls !== undefined) || undefined;
    const job = { ...planned, maxCost, judgesOnce };
    const head: TrialHead = {
      id: ledger.nextTrialId(),
      startedAt: new Date().toISOString(),
      // A model that was told of a cap has seen more than the key stands for.
      inputKey: maxCost === undefined ? key : undefined,
      reconfigured: this.isReconfigured(job) || undefined,
    };
    this.launch({ head, request, job, holds }, async (trial) => free ?? executor.perform(job, trial, signal));
    return true;
  }

  private async resume(stored: UngradedTrial): Promise<void> {
    const { ledger, source, local, signal } = this.settings;
    const job = await source.jobFor(stored);
    this.launch({ head: stored, request: stored, job, isFromBefore: true }, (tracker) =>
      finishGrading(ledger.run, stored, { job, local, tracker, signal }),
    );
  }

  private launch(start: Start, perform: (trial: OpenTrial) => Promise<TrialResult>): void {
    const { ledger, signal } = this.settings;
    const trial = new OpenTrial({ ...start, ledger, budget: this.budget, signal });
    this.order.take(start.request);
    const running = perform(trial)
      .then((result) => this.complete(trial, start, result))
      .catch((error: unknown) => this.fail(error))
      .then(() => {
        trial.settle();
        this.running.delete(running);
      });
    this.running.add(running);
  }

  private async complete(trial: OpenTrial, start: Start, performed: TrialResult): Promise<void> {
    const { source, signal } = this.settings;
    const { request, job, isFromBefore = false } = start;
    trial.settle(performed);
    let result = this.sameModel.admit(job, performed, { isFromBefore });
    if (source.grade) {
      if (result.worker && result.paid.length > 0) trial.evidenceRead(result);
      result = { ...result, ...(await source.grade(request, result, signal)) };
      // Tests that Ctrl-C ended say nothing about the work.
      signal.throwIfAborted();
    }
    const record = trial.record(result, this.backoff.willRetry(request, result.evidence.ending));
    this.order.finish(record);
    this.backoff.observe(record, this.settings.executor.capacity?.());
    this.reuse.observe(record);
    this.settings.onEvent({ type: 'trial', record, progress: this.meter.count(this.running.size - 1) });
    if (!isFromBefore) this.answerOutage(record);
    if (record.worker) this.stop ??= stopForJudge(record.judges?.at(-1)?.ending);
  }

  /** Workers have shared folders of their own, whose changes cannot be seen from here. */
  private takesPartInReuse(job: TrialJob): boolean {
    const { executor, local, sharedFolders } = this.settings;
    return !this.isReconfigured(job) && (executor === local || sharedFolders.length === 0);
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
    this.stop ??= stopAfter(error, this.settings.signal);
    return false;
  }
}
