import type { TrialContents } from '../ledger/trial-files.js';
import type { PaidCall, TrialRecord, UngradedTrial } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { type Budget, type Hold, judgeKindOf, LimitReached } from './budget.js';
import { usageOf } from './conversation.js';
import type { TrialJob, TrialRequest, TrialResult, TrialTracker } from './job.js';
import { LOST_CALL, outageOf } from './outages.js';
import { contentsOf, recordOf, type TrialHead } from './record.js';

interface TrialSettings {
  ledger: LedgerWriter;
  budget: Budget;
  head: TrialHead;
  request: TrialRequest;
  job: TrialJob;
  /** These reserve room for each of the trial's turns and for its judge, if it is to make them. */
  holds?: Hold[];
  signal: AbortSignal;
}

/**
 * Follows a trial from its start to its record. It counts each call as it starts, and stores each result as it comes.
 */
export class OpenTrial implements TrialTracker {
  private readonly turns: Hold[];
  private judge: Hold | undefined;
  /** This is what the judge is charged, should it never report back. */
  private judgeCall: PaidCall | undefined;
  private turnsStarted = 0;
  private isOnWorker = false;
  private isSettled = false;

  constructor(private readonly settings: TrialSettings) {
    const { holds = [] } = settings;
    this.turns = holds.filter(({ kind }) => !kind.isJudge);
    this.judge = holds.find(({ kind }) => kind.isJudge);
  }

  callStarts(): void {
    this.settings.ledger.markCall(this.settings.head.id);
    this.countTurn();
  }

  handedToWorker(): void {
    this.isOnWorker = true;
    this.callStarts();
  }

  async turnStarts(paid: PaidCall[]): Promise<boolean> {
    const { budget, job, signal } = this.settings;
    for (const [index, call] of paid.entries()) budget.release(this.turns[index]!, call);
    // The trial's worker may have been lost during the wait.
    if (!(await budget.start(this.turns[paid.length]!)) || this.isSettled) return false;
    signal.throwIfAborted();
    const detail = `The run stopped in turn ${paid.length + 1} of the conversation.`;
    const stopped = outageOf(job, 'interrupted', detail);
    const evidence = { ...stopped.evidence, usage: usageOf(paid) };
    this.store({ ...stopped, evidence, paid: [...paid, LOST_CALL] }, { 'evidence.json': undefined });
    this.countTurn();
    return true;
  }

  callEnded(result: TrialResult): void {
    this.releaseTurns(result.paid);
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
    this.store({ ...result, judges: [...(result.judges ?? []), LOST_CALL] });
    this.judgeCall = LOST_CALL;
  }

  judgeEnded(result: TrialResult): void {
    this.settings.budget.release(this.judge!, result.judges?.at(-1));
    // A retry needs room of its own.
    this.judge = undefined;
    this.store(result);
  }

  /** Charges the calls that have not been charged yet: a worker's, or without `result` those that broke off. */
  settle(result?: TrialResult): void {
    const [judge, ...retries] = result?.worker && this.turns.length > 0 ? (result.judges ?? []) : [];
    this.isSettled = true;
    this.releaseTurns(result?.paid ?? Array<PaidCall>(this.turnsStarted).fill(LOST_CALL));
    if (this.judge) this.settings.budget.release(this.judge, this.judgeCall ?? judge);
    for (const call of retries) this.settings.budget.charge(judgeKindOf(this.settings.request), call);
  }

  record(result: TrialResult, retried: boolean): TrialRecord {
    const { ledger, head, request, job } = this.settings;
    const record = { ...recordOf(ledger.run.plan, head, request, job, result), retried };
    return ledger.recordTrial(record, contentsOf(job, result));
  }

  private countTurn(): void {
    // A worker calls the judge without asking, so the judge needs its room from the last turn on.
    if (++this.turnsStarted === this.turns.length && this.isOnWorker && this.judge) this.judge.isRunning = true;
  }

  private releaseTurns(paid: PaidCall[]): void {
    for (const [index, hold] of this.turns.entries()) this.settings.budget.release(hold, paid[index]);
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
