import type { PaidCall } from '../ledger/types.js';
import { type Budget, type Hold, judgeKindOf, LimitReached } from './budget.js';
import type { TrialRequest, TrialResult } from './job.js';
import { LOST_CALL } from './outages.js';

/**
 * Charges one trial's calls to the run's budget. A call is charged as soon as it is known to have ended, and `settle`
 * charges the rest. None counts twice, because a hold is released only once.
 */
export class TrialBudget {
  private readonly turns: Hold[];
  private judge: Hold | undefined;
  /** This is what the judge is charged, should it never report back. */
  private judgeCall: PaidCall | undefined;
  private turnsStarted = 0;
  private isOnWorker = false;
  private isSettled = false;

  constructor(
    private readonly budget: Budget,
    private readonly request: TrialRequest,
    holds: Hold[],
  ) {
    this.turns = holds.filter(({ kind }) => !kind.isJudge);
    this.judge = holds.find(({ kind }) => kind.isJudge);
  }

  handedToWorker(): void {
    this.isOnWorker = true;
  }

  /** Charges the turns so far, and waits for room for the next. Returns false if there is none. */
  async roomForTurn(paid: PaidCall[]): Promise<boolean> {
    for (const [index, call] of paid.entries()) this.budget.release(this.turns[index]!, call);
    // The trial's worker may have been lost during the wait.
    return (await this.budget.start(this.turns[paid.length]!)) && !this.isSettled;
  }

  turnStarts(): void {
    // A worker calls the judge without asking, so the judge needs its room from the last turn on.
    if (++this.turnsStarted === this.turns.length && this.isOnWorker && this.judge) this.judge.isRunning = true;
  }

  turnsEnded(paid: PaidCall[]): void {
    for (const [index, hold] of this.turns.entries()) this.budget.release(hold, paid[index]);
  }

  /** Waits for room for the judge, and rejects if there is none. */
  async roomForJudge(): Promise<void> {
    if (this.judge && !(await this.budget.start(this.judge))) throw new LimitReached('budget');
    const hold = this.judge ?? (await this.budget.waitForRoom(judgeKindOf(this.request)));
    if (typeof hold === 'string') throw new LimitReached(hold);
    this.judge = hold;
  }

  judgeStarts(): void {
    this.judgeCall = LOST_CALL;
  }

  judgeEnded(call: PaidCall | undefined): void {
    this.budget.release(this.judge!, call);
    // A retry needs room of its own.
    this.judge = undefined;
  }

  /** Charges the calls that have not been charged yet: a worker's, or without `result` those that broke off. */
  settle(result?: TrialResult): void {
    const [judge, ...retries] = result?.worker && this.turns.length > 0 ? (result.judges ?? []) : [];
    this.isSettled = true;
    this.turnsEnded(result?.paid ?? Array<PaidCall>(this.turnsStarted).fill(LOST_CALL));
    if (this.judge) this.budget.release(this.judge, this.judgeCall ?? judge);
    for (const call of retries) this.budget.charge(judgeKindOf(this.request), call);
  }
}
