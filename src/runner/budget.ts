import type { AgentIdentity } from '../agents/types.js';
import type { Plan, Run, TrialRecord } from '../ledger/types.js';
import { knownSum } from '../stats/known.js';
import { ASSUMED, priceOf } from './prices.js';

export const DEFAULT_BUDGET_USD = 20;

export interface Limits {
  budget?: number;
  maxCalls?: number;
}

/** What a trial may take at most, set aside before it starts. */
export interface Hold {
  calls: number;
  usd: number;
}

/** Held by each call until one has shown its price. The default budget starts four calls on it. */
const UNKNOWN_PRICE_USD = 5;
const ROUNDING = 1e-9;

/**
 * A call's price is known only afterwards. So each running call holds the price of the dearest one so far, and no
 * call starts unless all holds fit.
 */
export class Budget {
  calls = 0;
  /** As reported by agents. */
  cost: number | null = null;
  private charged = 0;
  private readonly held: Hold = { calls: 0, usd: 0 };
  private readonly dearest = new Map<string, { usd: number; depth: number }>();

  constructor(
    private readonly limits: Limits,
    private readonly run: { plan: Pick<Plan, 'agents' | 'preparation'>; records: Run['records'] },
  ) {
    const { calls = 0, cost = null } = run.plan.preparation ?? {};
    this.calls = calls;
    this.cost = cost;
    this.charged = cost ?? 0;
    for (const record of run.records) {
      if (record.type === 'trial') this.charge(record);
      else this.calls += record.abandonedCalls;
    }
    const abandoned = run.records.reduce(
      (sum, record) => sum + (record.type === 'stop' ? record.abandonedCalls : 0),
      0,
    );
    this.charged += abandoned * Math.max(0, ...[...this.dearest.values()].map(({ usd }) => usd));
  }

  /** The limit that a trial would break, or else what was set aside for it. */
  reserve(trial: { agent: string; depth: number }, calls: number): Hold | { limit: '--budget' | '--max-calls' } {
    if (this.calls + this.held.calls + calls > (this.limits.maxCalls ?? Infinity)) return { limit: '--max-calls' };
    const budget = this.limits.budget ?? DEFAULT_BUDGET_USD;
    const dearest = this.dearest.get(trial.agent);
    const padding = dearest?.usd === 0 ? 0 : Math.max(0, trial.depth - (dearest?.depth ?? 0)) * ASSUMED.perInputToken;
    const usd = calls * (dearest?.usd ?? this.firstPriceOf(trial.agent)) + padding;
    const fits = this.charged + this.held.usd + usd <= budget + ROUNDING;
    // A guess must not rule out a small budget: the first call runs alone, and tells the price.
    const isFirst = !dearest && this.held.calls === 0 && this.charged < budget;
    if (!fits && !isFirst) return { limit: '--budget' };
    this.held.calls += calls;
    this.held.usd += usd;
    return { calls, usd };
  }

  release({ calls, usd }: Hold): void {
    this.held.calls -= calls;
    this.held.usd -= usd;
  }

  charge(record: Pick<TrialRecord, 'agent' | 'depth' | 'calls' | 'cost' | 'usage' | 'ending'>): void {
    if (record.calls === 0) return;
    const agent = this.run.plan.agents.find(({ key }) => key === record.agent);
    const unpriced = agent && isChargedByTheCall(agent, this.limits) ? ASSUMED.perCall : 0;
    // The harness, or a worker, failed after the call was made, and what it used went with the evidence.
    const isLost = record.ending.kind === 'outage' && ['harness', 'worker'].includes(record.ending.cause);
    const price = priceOf(record) ?? unpriced;
    if (isLost && record.cost === null && price === 0) return this.chargeLost(record, unpriced);
    const usd = record.cost ?? price * record.calls;
    this.calls += record.calls;
    this.cost = knownSum([this.cost, record.cost]);
    this.charged += usd;
    if (record.ending.kind === 'outage' && usd === 0) return;
    const dearest = this.dearest.get(record.agent) ?? { usd: 0, depth: 0 };
    this.dearest.set(record.agent, {
      usd: Math.max(dearest.usd, usd / record.calls),
      depth: Math.max(dearest.depth, record.depth),
    });
  }

  private chargeLost({ agent, calls }: Pick<TrialRecord, 'agent' | 'calls'>, unpriced: number): void {
    this.calls += calls;
    this.charged += calls * (this.dearest.get(agent)?.usd ?? unpriced);
  }

  private firstPriceOf(key: string): number {
    const agent = this.run.plan.agents.find((agent) => agent.key === key);
    if (!agent || agent.simulated) return 0;
    if (agent.reportsCost || agent.kind !== 'command') return UNKNOWN_PRICE_USD;
    return isChargedByTheCall(agent, this.limits) ? ASSUMED.perCall : 0;
  }
}

/** A program that tells neither cost nor tokens may well be free, so only a budget that the user set prices it. */
export function isChargedByTheCall(agent: AgentIdentity, limits: Limits): boolean {
  return !agent.simulated && (agent.kind !== 'command' || limits.budget !== undefined);
}
