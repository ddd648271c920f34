import type { TrialContents } from '../ledger/trial-files.js';
import type { PaidCall, TrialRecord, UngradedTrial } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { type Budget, type Hold, judgeKindOf, LimitReached } from './budget.js';
import type { TrialJob, TrialRequest, TrialResult, TrialTracker } from './job.js';
import { LOST_CALL } from './outages.js';
import { contentsOf, recordOf, type TrialHead } from './record.js';

interface TrialSettings {
  ledger: LedgerWriter;
  budget: Budget;
  head: TrialHead;
  request: TrialRequest;
  job: TrialJob;
  /** These reserve room for the trial's own call and its judge's, if it is to make them. */
  holds?: Hold[];
  signal: AbortSignal;
}

/**
 * Follows a trial from its start to its record. It counts each call as it starts, and stores each result as it comes.
 */
export class OpenTrial implements TrialTracker {
  private readonly own: Hold | undefined;
  private judge: Hold | undefined;
  /** This is what the judge is charged, should it never report back. */
  private judgeCall: PaidCall | undefined;
  private hasCalled = false;

  constructor(private readonly settings: TrialSettings) {
    [this.own, this.judge] = settings.holds ?? [];
  }

  callStarts(): void {
    this.settings.ledger.markCall(this.settings.head.id);
    this.hasCalled = true;
  }

  handedToWorker(): void {
    this.callStarts();
    if (this.judge) this.judge.isRunning = true;
  }

  callEnded(result: TrialResult): void {
    if (this.own) this.settings.budget.release(this.own, result.paid[0]);
    this.store(result, { 'evidence.json': undefined });
  }

  evidenceRead(result: TrialResult): void {
    this.store(result);
  }

  async judgeStarts(result: TrialResult): Promise<void> {
    const { budget, request, signal } = this.settings;
    if (this.judge && !(await budget.start(this.judge))) throw new LimitReached('budget');
    const hold = this.judge ?? (await budget.waitForRoom(judgeKindOf(request)));
    if (typeof hold === 'string') throw new LimitReached(hold);
    this.judge = hold;
    signal.throwIfAborted();
    this.store({ ...result, paid: [...result.paid, LOST_CALL] });
    this.judgeCall = LOST_CALL;
  }

  judgeEnded(result: TrialResult): void {
    this.settings.budget.release(this.judge!, result.paid.at(-1));
    // A retry needs room of its own.
    this.judge = undefined;
    this.store(result);
  }

  /** Charges the calls that have not been charged yet: a worker's, or without `result` those that broke off. */
  settle(result?: TrialResult): void {
    const [own, judge, ...retries] = (this.own && result?.paid) ?? (this.hasCalled ? [LOST_CALL] : []);
    if (this.own) this.settings.budget.release(this.own, own);
    if (this.judge) this.settings.budget.release(this.judge, this.judgeCall ?? judge);
    if (result?.worker)
      for (const call of retries) this.settings.budget.charge(judgeKindOf(this.settings.request), call);
  }

  record(result: TrialResult, retried: boolean): TrialRecord {
    const { ledger, head, request, job } = this.settings;
    const record = { ...recordOf(ledger.run.plan, head, request, job, result), retried };
    return ledger.recordTrial(record, contentsOf(job, result));
  }

  private store(result: TrialResult, leftOut: TrialContents = {}): void {
    const { ledger, head, request, job } = this.settings;
    const trial: Omit<UngradedTrial, 'files'> = {
      ...recordOf(ledger.run.plan, head, request, job, { ...result, results: {} }),
      prompts: request.prompts,
      judgedPrompt: result.judgedPrompt,
    };
    ledger.storeUngraded(trial, { ...contentsOf(job, result), ...leftOut });
  }
}
