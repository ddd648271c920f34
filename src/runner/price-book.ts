import type { AgentIdentity } from '../agents/types.js';
import type { PaidCall } from '../ledger/types.js';
import { FLAT_PRICE_USD, inputPrice, priceOf } from './prices.js';

/** Calls of one kind are taken to cost about the same. */
export interface CallKind {
  agent: string;
  subject: string;
  arm: string;
  depth: number;
  /** This is set for a conversation's second turn and later ones. */
  turn?: number;
  isJudge?: boolean;
}

/** A quote prices a call that is yet to be made, in USD. */
export interface Quote {
  expected: number;
  /** This is the most that the budget's promise allows for. */
  ceiling: number;
  /** This says whether a call of this kind has shown its price. */
  isPriced: boolean;
}

interface Seen {
  kind: CallKind;
  highestCost: number;
  /** This is false if all calls of this kind broke off, so that they show only the least that one costs. */
  isPriced: boolean;
}

/** This says how much dearer a call may be than the dearest of its kind, and a new case than the cheapest one. */
const SPREAD_IN_A_KIND = 2;
const SPREAD_BETWEEN_CASES = 100;
const LEAST_UNKNOWN_CEILING_USD = 5;

/** Learns the price of each kind of one agent's calls. */
export class PriceBook {
  private readonly seen = new Map<string, Seen>();
  private model: string | null;

  constructor(
    private readonly agent: AgentIdentity,
    /** This is what a call that reports nothing is charged. */
    private readonly flatPrice: number,
  ) {
    this.model = agent.model;
  }

  get highestCost(): number {
    return highestCostOf([...this.seen.values()]);
  }

  quote(kind: CallKind): Quote {
    const { kind: adapter, reportsCost } = this.agent;
    if (isFree(this.agent) || (adapter === 'command' && !reportsCost)) {
      return { expected: this.flatPrice, ceiling: this.flatPrice, isPriced: true };
    }
    const own = this.seen.get(keyOf(kind));
    if (own?.isPriced)
      return { expected: own.highestCost, ceiling: SPREAD_IN_A_KIND * own.highestCost, isPriced: true };

    const priced = [...this.seen.values()].filter(({ isPriced, kind }) => isPriced && !kind.isJudge);
    const least = own?.highestCost ?? 0;
    if (priced.length === 0) return { expected: least, ceiling: Infinity, isPriced: false };
    // A turn may do far more work than the one before, so it is as unknown as a new case.
    const ofCase = priced.filter((seen) => seen.kind.subject === kind.subject && seen.kind.turn === kind.turn);
    const cheapest = (ofCase.length > 0 ? ofCase : priced).reduce(
      (usd, seen) => Math.min(usd, seen.highestCost),
      Infinity,
    );
    const guess = ofCase.length > 0 ? SPREAD_IN_A_KIND * highestCostOf(ofCase) : SPREAD_BETWEEN_CASES * cheapest;
    const padding = cheapest === 0 ? 0 : inputPrice(kind.depth, this.model);
    // A call that broke off may already have cost more than any guess, and then nothing bounds the next.
    const ceiling = Math.max(LEAST_UNKNOWN_CEILING_USD, guess) + padding;
    return { expected: Math.max(cheapest, least), ceiling: least > cheapest ? Infinity : ceiling, isPriced: false };
  }

  /** Returns what the budget counts for the call. */
  learn(kind: CallKind, { usage, ending, model = null }: PaidCall): number {
    this.model = model ?? this.model;
    const seen = this.seen.get(keyOf(kind)) ?? { kind, highestCost: 0, isPriced: false };
    const told = priceOf(usage, this.model);
    if (told === null && ending.kind !== 'completed') {
      const wasRefused = ending.kind === 'outage' && !['harness', 'worker', 'disk', 'evidence'].includes(ending.cause);
      return wasRefused ? 0 : Math.max(seen.isPriced ? seen.highestCost : this.highestCost, this.flatPrice);
    }
    const usd = told ?? this.flatPrice;
    const isPriced = seen.isPriced || ending.kind !== 'outage';
    this.seen.set(keyOf(kind), { kind, highestCost: Math.max(seen.highestCost, usd), isPriced });
    return usd;
  }
}

export function isFree({ simulated, billing }: AgentIdentity): boolean {
  return simulated || billing === 'local';
}

/** A program that tells neither cost nor tokens may well be free, so only a budget that the user set prices it. */
export function flatPriceOf(agent: AgentIdentity, { budget }: { budget?: number }): number {
  return !isFree(agent) && (agent.kind !== 'command' || budget !== undefined) ? FLAT_PRICE_USD : 0;
}

function highestCostOf(seen: Seen[]): number {
  return seen.reduce((usd, { highestCost }) => Math.max(usd, highestCost), 0);
}

function keyOf({ subject, arm, depth, turn, isJudge }: CallKind): string {
  return JSON.stringify(isJudge ? [subject] : [subject, arm, depth, turn]);
}
