import type { TrialContents } from '../ledger/trial-files.js';
import type { PaidCall, TrialRecord, UngradedTrial } from '../ledger/types.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Budget, Hold } from './budget.js';
import { usageOf } from './conversation.js';
import type { TrialJob, TrialRequest, TrialResult, TrialTracker } from './job.js';
import { LOST_CALL, outageOf } from './outages.js';
import { contentsOf, recordOf, type TrialHead } from './record.js';
import { TrialBudget } from './trial-budget.js';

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

/** Follows a trial from its start to its record. It stores each result as it comes, and tells the budget of each call. */
export class OpenTrial implements TrialTracker {
  private readonly budget: TrialBudget;

  constructor(private readonly settings: TrialSettings) {
    this.budget = new TrialBudget(settings.budget, settings.request, settings.holds ?? []);
  }

  callStarts(): void {
    this.settings.ledger.markCall(this.settings.head.id);
    this.budget.turnStarts();
  }

  handedToWorker(): void {
    this.budget.handedToWorker();
    this.callStarts();
  }

  async turnStarts(paid: PaidCall[]): Promise<boolean> {
    const { job, signal } = this.settings;
    if (!(await this.budget.roomForTurn(paid))) return false;
    signal.throwIfAborted();
    const detail = `The run stopped in turn ${paid.length + 1} of the conversation.`;
    const stopped = outageOf(job, 'interrupted', detail);
    const evidence = { ...stopped.evidence, usage: usageOf(paid) };
    this.store({ ...stopped, evidence, paid: [...paid, LOST_CALL] }, { 'evidence.json': undefined });
    this.budget.turnStarts();
    return true;
  }

  callEnded(result: TrialResult): void {
    this.budget.turnsEnded(result.paid);
    this.store(result, { 'evidence.json': undefined });
  }

  evidenceRead(result: TrialResult): void {
    this.store(result);
  }

  async judgeStarts(result: TrialResult): Promise<void> {
    await this.budget.roomForJudge();
    this.settings.signal.throwIfAborted();
    this.store({ ...result, judges: [...(result.judges ?? []), LOST_CALL] });
    this.budget.judgeStarts();
  }

  judgeEnded(result: TrialResult): void {
    this.budget.judgeEnded(result.judges?.at(-1));
    this.store(result);
  }

  settle(result?: TrialResult): void {
    this.budget.settle(result);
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
