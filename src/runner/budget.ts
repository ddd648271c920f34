import { abandonedCallsOf, paidTrialsOf, summariesOf } from '../ledger/read.js';
import type { Limit, PaidCall, PaidTrial, Plan, Run, Spending } from '../ledger/types.js';
import { knownSum } from '../stats/known.js';
import { type CallKind, flatPriceOf, PriceBook, type Quote } from './price-book.js';

export const DEFAULT_BUDGET_USD = 20;

export interface Limits {
  budget?: number;
  maxCalls?: number;
}

/**
 * A hold reserves room for one call. It sets aside the expected price while it waits, and the ceiling while it runs.
 */
export interface Hold extends Quote {
  kind: CallKind;
  isRunning: boolean;
}

/** A call that a trial depends on cannot be paid for. What the trial has so far stays stored, for `--resume`. */
export class LimitReached extends Error {
  constructor(
    readonly limit: Limit,
    call = 'judge',
  ) {
    super(`One more ${call} could pass --${limit}.`);
  }
}

const ROUNDING = 1e-9;
/** All calls of the config's judge are of one kind, whatever the case. */
const JUDGING: CallKind = { agent: 'judge', subject: 'judge', arm: 'hidden', depth: 0 };

/**
 * A call's price is known only afterwards. So a call starts only if the budget would still have room should every
 * running call reach its ceiling. Whichever call started last is then the only one that can pass the budget.
 */
export class Budget {
  calls = 0;
  /** This is the cost that the agents reported. */
  cost: number | null = null;
  /** This is what the budget counts, with list prices where no cost was reported. */
  charged = 0;
  private readonly books: Map<string, PriceBook>;
  private readonly judgeBook: PriceBook | undefined;
  private readonly holds = new Set<Hold>();
  private wakers: (() => void)[] = [];

  constructor(
    private readonly limits: Limits,
    run: { plan: Pick<Plan, 'agents' | 'judge' | 'preparation'>; records: Run['records'] },
  ) {
    const { agents, judge, preparation } = run.plan;
    this.books = new Map(agents.map((agent) => [agent.key, new PriceBook(agent, flatPriceOf(agent, limits))]));
    this.judgeBook = judge && new PriceBook(judge, flatPriceOf(judge, limits));
    for (const trial of paidTrialsOf(run)) for (const [kind, call] of callsOf(trial)) this.charge(kind, call);
    for (const summary of summariesOf(run)) this.charge(summaryKindOf(summary), summary);
    const abandoned = abandonedCallsOf(run);
    this.calls += abandoned + (preparation?.calls ?? 0);
    this.charged += abandoned * this.highestCost + (preparation?.charged ?? preparation?.cost ?? 0);
    this.cost = knownSum([this.cost, preparation?.cost]);
  }

  get spent(): Spending {
    return { calls: this.calls, cost: this.cost, charged: this.charged };
  }

  get highestCost(): number {
    return Math.max(
      this.judgeBook?.highestCost ?? 0,
      ...[...this.books.values()].map(({ highestCost }) => highestCost),
    );
  }

  /**
   * Reserves room for all of these calls, of which the first starts now. If there is none, it returns the limit in the
   * way.
   */
  reserve(kinds: CallKind[]): Hold[] | Limit {
    if (this.calls + this.holds.size + kinds.length > (this.limits.maxCalls ?? Infinity)) return 'max-calls';
    const holds = kinds.map((kind, index) => ({ ...this.quote(kind), kind, isRunning: index === 0 }));
    const room = this.left - sum([...this.holds], (hold) => (hold.isRunning ? hold.ceiling : hold.expected));
    const isFree = holds.every(({ ceiling }) => ceiling === 0);
    if (sum(holds, ({ expected }) => expected) > room + ROUNDING || (room < ROUNDING && !isFree)) return 'budget';
    for (const hold of holds) this.holds.add(hold);
    return holds;
  }

  /** Reserves room for one call, and waits for the running ones if it has to. */
  async waitForRoom(kind: CallKind): Promise<Hold | Limit> {
    for (;;) {
      const holds = this.reserve([kind]);
      if (typeof holds !== 'string') return holds[0]!;
      if (this.holds.size === 0) return holds;
      await this.nextRelease();
    }
  }

  /** Starts a call that was reserved, once the running ones leave room. False where the budget is spent. */
  async start(hold: Hold): Promise<boolean> {
    for (;;) {
      Object.assign(hold, this.quote(hold.kind));
      const running = [...this.holds].filter(({ isRunning }) => isRunning);
      if (hold.ceiling === 0 || this.left - sum(running, ({ ceiling }) => ceiling) > ROUNDING) break;
      if (running.length === 0) return false;
      await this.nextRelease();
    }
    hold.isRunning = true;
    return true;
  }

  /**
   * The cap is all that is left, so a call is cut off only by a budget that could not have paid for it. A model is told
   * of its cap and may work otherwise for it, so only a call of unknown price that might not fit gets one.
   */
  capFor({ isPriced, ceiling }: Hold): number | undefined {
    return !isPriced && ceiling > this.left ? Math.ceil(this.left * 100 - ROUNDING) / 100 : undefined;
  }

  /** Gives the room back, and charges the call if it was made. Only the first time counts. */
  release(hold: Hold, call?: PaidCall): void {
    if (!this.holds.delete(hold)) return;
    if (call) this.charge(hold.kind, call);
    for (const wake of this.wakers.splice(0)) wake();
  }

  nextRelease(): Promise<void> {
    return new Promise((resolve) => this.wakers.push(resolve));
  }

  private get left(): number {
    return (this.limits.budget ?? DEFAULT_BUDGET_USD) - this.charged;
  }

  private quote(kind: CallKind): Quote {
    return (kind.isJudge && this.judgeBook?.quote(JUDGING)) || this.books.get(kind.agent)!.quote(kind);
  }

  /** Counts a call that has been made. */
  charge(kind: CallKind, call: PaidCall): void {
    this.calls++;
    this.cost = knownSum([this.cost, call.usage.cost]);
    const usd = kind.isJudge ? this.judgeBook?.learn(JUDGING, call) : undefined;
    this.charged += usd ?? this.books.get(kind.agent)?.learn(kind, call) ?? 0;
  }
}

export function judgeKindOf({ agent, subject, arm }: CallKind): CallKind {
  return { agent, subject, arm, depth: 0, isJudge: true };
}

export function summaryKindOf({ agent, depth }: Pick<CallKind, 'agent' | 'depth'>): CallKind {
  return { agent, subject: '(summary)', arm: 'present', depth };
}

export function turnKindOf({ agent, subject, arm, depth }: CallKind, index: number): CallKind {
  return { agent, subject, arm, depth, turn: index > 0 ? index + 1 : undefined };
}

function callsOf(trial: PaidTrial): [CallKind, PaidCall][] {
  const { calls, cost, usage, ending, model, reusedFrom } = trial;
  const own = trial.turns ?? (calls > 0 && !reusedFrom ? [{ usage, ending, model }] : []);
  // The first release stored only what a judge cost, so its tokens are taken to be those of the trial.
  const judgeCost = cost === null ? null : cost - (own[0]?.usage.cost ?? 0);
  const judges = trial.judges ?? (calls > own.length ? [{ usage: { ...usage, cost: judgeCost }, ending, model }] : []);
  return [
    ...own.map((call, index): [CallKind, PaidCall] => [turnKindOf(trial, index), call]),
    ...judges.map((call): [CallKind, PaidCall] => [judgeKindOf(trial), call]),
  ];
}

function sum(holds: Hold[], usdOf: (hold: Hold) => number): number {
  return holds.reduce((total, hold) => total + usdOf(hold), 0);
}
