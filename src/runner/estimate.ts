import { mean } from 'simple-statistics';
import { needsJudge } from '../checks/needs.js';
import type { Forecast } from '../experiments/forecast.js';
import type { Method } from '../experiments/types.js';
import { experimentOf } from '../ledger/history.js';
import type { Plan, Run } from '../ledger/types.js';
import { turnCountsOf } from '../suite/turns.js';
import { Budget, DEFAULT_BUDGET_USD, type Limits } from './budget.js';
import { callSizes, judgeCallSize } from './call-size.js';
import type { Estimate, Range } from './events.js';
import { forecastRun, forecastSummaries } from './forecast.js';
import { flatPriceOf, isFree } from './price-book.js';
import { FLAT_PRICE_USD, inputPrice } from './prices.js';

type Totals = Omit<Estimate, 'basis' | 'notes'>;

/** Returns what the rest of a run would take if no limit stopped it. */
export function estimateRun(
  method: Method,
  run: Pick<Run, 'plan' | 'records'>,
  settings: Limits & { concurrency: number },
  reportsFolder?: string,
): Estimate {
  const { plan } = run;
  const sizeOf = callSizes(run, settings, reportsFolder);
  const zero = (): Range => [0, 0];
  const totals = {
    calls: zero(),
    judgeCalls: zero(),
    tokens: zero(),
    paddingTokens: zero(),
    cost: zero(),
    seconds: zero(),
  };
  const judgeSize = plan.judge && judgeCallSize(plan.judge, run, settings);
  let measured = true;
  const forecasts = forecastRun(method, run);
  const mostSummaries = method.mostSummaries?.(experimentOf(method, plan)) ?? 0;
  const summaries = forecastSummaries(forecasts, mostSummaries, run);
  for (const forecast of [...forecasts, ...summaries]) {
    const { agent: key, subject, low, high } = forecast;
    // A summary is paid for at the full depth, and the trials that go on from it are not.
    const depth = mostSummaries === 0 || summaries.includes(forecast) ? forecast.depth : 0;
    const agent = plan.agents.find((agent) => agent.key === key)!;
    const size = sizeOf(agent, subject);
    const entry = plan.cases.find(({ id }) => id === subject);
    const judges = entry?.checks.some(needsJudge) ? 1 : 0;
    // At best the padding is read from the provider's cache; at worst it is paid for in full.
    const paddingPrice = isFree(agent)
      ? zero()
      : [true, false].map((cached) => inputPrice(depth, size.model ?? agent.model, { cached }));
    const judging = judgeSize ?? size;
    measured &&= size.measured && (judges === 0 || judging.measured);
    for (const end of [0, 1] as const) {
      const trials = end === 0 ? low : high;
      // Each turn is a call, which sends the padding again.
      const calls = Math.round(trials * mean(turnCountsOf(entry)));
      const total = (figure: 'tokens' | 'cost' | 'seconds'): number =>
        calls * size[figure][end] + trials * judges * judging[figure][end];
      totals.calls[end] += calls + trials * judges;
      totals.judgeCalls[end] += trials * judges;
      totals.paddingTokens[end] += calls * depth;
      totals.tokens[end] += total('tokens') + calls * depth;
      totals.cost[end] += total('cost') + calls * paddingPrice[end]!;
      totals.seconds[end] += total('seconds') / settings.concurrency;
    }
  }
  const gate = method.describeGate?.(plan.design);
  const notes = [
    gate,
    summariesNote(summaries),
    ...boundNotes(plan, settings),
    shortfallNote(run, totals, settings, gate !== undefined),
  ];
  return { ...totals, basis: measured ? 'measured' : 'assumed', notes: notes.filter((note) => note !== undefined) };
}

/** Returns the limits that are too low for the high end of the estimate, each raised to what would finish the run. */
export function limitsToFinish(
  method: Method,
  run: Pick<Run, 'plan' | 'records'>,
  limits: Limits,
  reportsFolder: string,
): Limits {
  const needs = (given: Limits): Required<Limits> => {
    const { calls, cost } = estimateRun(method, run, { ...given, concurrency: 1 }, reportsFolder);
    const spent = new Budget(given, run);
    // The last call starts only if it could be as dear as any before it.
    return { budget: Math.ceil(spent.charged + cost[1] + spent.highestCost), maxCalls: spent.calls + calls[1] };
  };
  const { budget = DEFAULT_BUDGET_USD, maxCalls = Infinity } = limits;
  const needed = needs(limits);
  return {
    // With a budget that the user gives, calls that report nothing are charged too.
    budget: needed.budget > budget ? needs({ ...limits, budget }).budget : undefined,
    maxCalls: needed.maxCalls > maxCalls ? needed.maxCalls : undefined,
  };
}

function summariesNote(summaries: Forecast[]): string | undefined {
  const most = summaries.reduce((sum, { high }) => sum + high, 0);
  return most > 0 ? `Up to ${most} of the calls are for summaries, which the trials share.` : undefined;
}

function boundNotes({ agents, judge }: Plan, limits: Limits): string[] {
  const others = judge && !agents.some(({ key }) => key === judge.key) ? [judge] : [];
  const paying = [...agents, ...others].filter((agent) => !isFree(agent));
  if (paying.length === 0) return [];
  const budget = `$${limits.budget ?? DEFAULT_BUDGET_USD} (--budget)`;
  return [
    `It stops at ${budget}${limits.maxCalls ? ` or ${limits.maxCalls} calls (--max-calls)` : ''}.`,
    ...paying
      .filter((agent) => !agent.reportsCost || agent.kind === 'command')
      .map((agent) => {
        const opening = `${agent.reportsCost ? `If ${agent.key} reports no cost,` : `${agent.key} reports no cost, so`}`;
        return flatPriceOf(agent, limits) > 0
          ? `${opening} the budget counts its tokens at list prices, or $${FLAT_PRICE_USD.toFixed(2)} a call.`
          : `${opening} only the number of trials and --max-calls bound it. A --budget would count $${FLAT_PRICE_USD.toFixed(2)} a call.`;
      }),
  ];
}

function shortfallNote(
  run: Pick<Run, 'plan' | 'records'>,
  { calls, cost }: Totals,
  limits: Limits,
  hasGate: boolean,
): string | undefined {
  const spent = new Budget(limits, run);
  const isPriced = run.plan.agents
    .concat(run.plan.judge ?? [])
    .some((agent) => agent.reportsCost || flatPriceOf(agent, limits) > 0);
  const exceeds = ([low, high]: Range, left: number): boolean => (low + high) / 2 > left;
  const limit =
    (isPriced && exceeds(cost, (limits.budget ?? DEFAULT_BUDGET_USD) - spent.charged) && 'The budget') ||
    (exceeds(calls, (limits.maxCalls ?? Infinity) - spent.calls) && '--max-calls');
  if (!limit) return undefined;
  const effect = hasGate ? 'the gate may end unmeasured' : 'the results may be partial';
  return `${limit} is unlikely to be enough, so ${effect}. Every case gets its share, and --resume goes on from there.`;
}
