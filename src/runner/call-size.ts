import { mean, quantile } from 'simple-statistics';
import type { AgentIdentity } from '../agents/types.js';
import { hasPlan, runFoldersIn } from '../ledger/locate.js';
import { paidTrialsOf, readRun, unlessDamaged } from '../ledger/read.js';
import type { PaidTrial, Run } from '../ledger/types.js';
import { isCutOff } from './backoff.js';
import type { Limits } from './budget.js';
import type { Range } from './events.js';
import { flatPriceOf, isFree } from './price-book.js';
import { priceOf } from './prices.js';

/** This is what one call takes, without padding. */
export interface CallSize {
  tokens: Range;
  cost: Range;
  seconds: Range;
  measured: boolean;
  model?: string | null;
}

type TimedCall = Pick<PaidTrial, 'usage' | 'model' | 'wallMs'>;

const RECENT_RUNS = 5;
const JUDGE_TOKENS: Range = [10_000, 60_000];
const JUDGE_SECONDS: Range = [10, 60];
const TYPICAL_CALL: CallSize = { tokens: [30_000, 300_000], cost: [0.1, 0.5], seconds: [60, 180], measured: false };
const LOCAL_CALL: CallSize = { tokens: [1000, 20_000], cost: [0, 0], seconds: [10, 120], measured: false };
const SIMULATED_CALL: CallSize = { tokens: [0, 0], cost: [0, 0], seconds: [0.1, 0.4], measured: false };

/**
 * Sizes a call from this run and the last few. It uses trials of the same case if there are any, and else the agent's.
 */
export function callSizes(
  run: Pick<Run, 'plan' | 'records'>,
  limits: Limits,
  reportsFolder?: string,
): (agent: AgentIdentity, subject: string) => CallSize {
  const earlier = (reportsFolder ? runFoldersIn(reportsFolder).filter(hasPlan).slice(-RECENT_RUNS) : []).flatMap(
    (folder) => unlessDamaged(() => readRun(folder)) ?? [],
  );
  return (agent, subject) => {
    const trials = [run, ...earlier]
      .filter(({ plan }) => plan.agents.some(({ key, model }) => key === agent.key && model === agent.model))
      .flatMap(paidTrialsOf)
      .filter((trial) => trial.agent === agent.key && trial.depth === 0)
      .filter(({ ending }) => ending.kind !== 'outage' || isCutOff(ending));
    const alike = trials.filter((trial) => trial.subject === subject);
    if (trials.length === 0 && agent.billing === 'local') return LOCAL_CALL;
    if (trials.length === 0) return agent.simulated ? SIMULATED_CALL : TYPICAL_CALL;
    return sizeOf((alike.length > 0 ? alike : trials).flatMap(callsOf), flatPriceOf(agent, limits));
  };
}

/** Sizes a call of the config's judge, from its calls in this run if there are any, and else from list prices. */
export function judgeCallSize(judge: AgentIdentity, run: Pick<Run, 'records'>, limits: Limits): CallSize {
  const calls = paidTrialsOf(run).flatMap(({ judges = [] }) =>
    judges.filter(({ ending }) => ending.kind === 'completed'),
  );
  const timed = calls.map(({ usage, model = null }) => ({ usage, model, wallMs: 0 }));
  if (timed.length > 0) return { ...sizeOf(timed, flatPriceOf(judge, limits)), seconds: JUDGE_SECONDS };
  const priceAt = (input: number): number =>
    isFree(judge) ? 0 : priceOf({ input, cached: 0, output: input / 20, cost: null }, judge.model)!;
  const cost: Range = [priceAt(JUDGE_TOKENS[0]), priceAt(JUDGE_TOKENS[1])];
  return { tokens: JUDGE_TOKENS, cost, seconds: JUDGE_SECONDS, measured: false };
}

function callsOf(trial: PaidTrial): TimedCall[] {
  const { turns, wallMs } = trial;
  return turns?.map(({ usage, model = null }) => ({ usage, model, wallMs: wallMs / turns.length })) ?? [trial];
}

function sizeOf(calls: TimedCall[], flatPrice: number): CallSize {
  const range = (figure: (call: TimedCall) => number): Range => {
    const values = calls.map(figure);
    return [Math.min(mean(values), quantile(values, 0.25)), Math.max(mean(values), quantile(values, 0.75))];
  };
  return {
    tokens: range(({ usage }) => (usage.input ?? 0) + (usage.output ?? 0)),
    cost: range(({ usage, model }) => priceOf(usage, model) ?? flatPrice),
    seconds: range(({ wallMs }) => wallMs / 1000),
    measured: true,
    model: calls[0]!.model,
  };
}
