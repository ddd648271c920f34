import { needsJudge } from '../checks/needs.js';
import { describeGate } from '../experiments/gate-power.js';
import type { Plan, Run } from '../ledger/types.js';
import { Budget, DEFAULT_BUDGET_USD, isChargedByTheCall, type Limits } from './budget.js';
import { callSizes } from './call-size.js';
import type { Estimate, Range } from './events.js';
import { forecastRun } from './forecast.js';
import { ASSUMED } from './prices.js';

type Totals = Omit<Estimate, 'basis' | 'notes'>;

/** What the rest of a run would take if no limit stopped it. */
export function estimateRun(
  run: Pick<Run, 'plan' | 'records'>,
  settings: Limits & { concurrency: number },
  reportsFolder?: string,
): Estimate {
  const { plan } = run;
  const sizeOf = callSizes(run, reportsFolder);
  const zero = (): Range => [0, 0];
  const totals = {
    calls: zero(),
    judgeCalls: zero(),
    tokens: zero(),
    paddingTokens: zero(),
    cost: zero(),
    seconds: zero(),
  };
  let measured = true;
  for (const { agent: key, subject, depth, low, high } of forecastRun(run)) {
    const agent = plan.agents.find((agent) => agent.key === key)!;
    const size = sizeOf(agent, subject);
    const judges = plan.cases.find(({ id }) => id === subject)?.checks.some(needsJudge) ? 1 : 0;
    // At best the padding is read from the provider's cache; at worst it is paid for in full.
    const paddingPrice = agent.simulated ? zero() : [ASSUMED.perCachedToken, ASSUMED.perInputToken];
    measured &&= size.measured;
    for (const end of [0, 1] as const) {
      const trials = end === 0 ? low : high;
      const calls = trials * (1 + judges);
      totals.calls[end] += calls;
      totals.judgeCalls[end] += trials * judges;
      totals.paddingTokens[end] += trials * depth;
      totals.tokens[end] += calls * size.tokens[end] + trials * depth;
      totals.cost[end] += calls * size.cost[end] + trials * depth * paddingPrice[end]!;
      totals.seconds[end] += (calls * size.seconds[end]) / settings.concurrency;
    }
  }
  const notes = [describeGate(plan.design), ...boundNotes(plan, settings), shortfallNote(run, totals, settings)];
  return { ...totals, basis: measured ? 'measured' : 'assumed', notes: notes.filter((note) => note !== undefined) };
}

function boundNotes({ agents, design }: Plan, limits: Limits): string[] {
  const paying = agents.filter(({ simulated }) => !simulated);
  if (paying.length === 0) return [];
  const budget = `$${limits.budget ?? DEFAULT_BUDGET_USD} (--budget)`;
  const cap = design.runs === undefined ? `--max-runs ${design.maxRuns}` : `--runs ${design.runs}`;
  return [
    `It stops before ${budget}${limits.maxCalls ? ` or ${limits.maxCalls} calls (--max-calls)` : ''}.`,
    ...paying
      .filter((agent) => !agent.reportsCost || agent.kind === 'command')
      .map((agent) => {
        const opening = `${agent.reportsCost ? `If ${agent.key} reports no cost,` : `${agent.key} reports no cost, so`}`;
        return isChargedByTheCall(agent, limits)
          ? `${opening} the budget counts its tokens at assumed list prices, or $${ASSUMED.perCall.toFixed(2)} a call.`
          : `${opening} it is bounded by ${cap} and --max-calls. A --budget would count $${ASSUMED.perCall.toFixed(2)} a call.`;
      }),
  ];
}

function shortfallNote(
  run: Pick<Run, 'plan' | 'records'>,
  { calls, cost }: Totals,
  limits: Limits,
): string | undefined {
  const spent = new Budget(limits, run);
  const isPriced = run.plan.agents.some((agent) => agent.reportsCost || isChargedByTheCall(agent, limits));
  const exceeds = ([low, high]: Range, left: number): boolean => (low + high) / 2 > left;
  const limit =
    (isPriced && exceeds(cost, (limits.budget ?? DEFAULT_BUDGET_USD) - (spent.cost ?? 0)) && 'The budget') ||
    (exceeds(calls, (limits.maxCalls ?? Infinity) - spent.calls) && '--max-calls');
  if (!limit) return undefined;
  const effect = describeGate(run.plan.design) ? 'the gate may end unmeasured' : 'the results may be partial';
  return `${limit} is unlikely to be enough, so ${effect}. Every case gets its share, and --resume goes on from there.`;
}
