import type { CheckVerdict } from '../experiments/types.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { withDenials, type AdviceContext } from './advice/context.js';
import { indexTrials } from './trials.js';
import type { Advice, Explained } from './types.js';
import { clip } from './view/clip.js';

/** The arms whose failures say nothing about the instructions as they are now. */
const controlArms = new Set(['hidden', 'before']);

/** Adds to each verdict its rule, a failing excerpt and advice. */
export function explain<Verdict extends CheckVerdict>(
  run: Run,
  verdicts: Verdict[],
  advise: (verdict: Verdict, context: AdviceContext) => Advice,
): (Verdict & Explained)[] {
  const { plan } = run;
  const trialsFor = indexTrials(run);
  const checks = new Map(plan.cases.flatMap((each) => each.checks).map((check) => [check.id, check]));
  return verdicts.map((verdict) => {
    const { agent } = verdict;
    const check = checks.get(verdict.check)!;
    const trials = trialsFor(agent, verdict.case).filter(({ arm }) => !controlArms.has(arm));
    const delivery = own(plan.delivery, agent);
    const facts = {
      rule: own(plan.rules, check.id),
      type: check.type,
      excerpt: failingExcerpt(trials, check.id),
      modelJudged: trials.some(({ results }) => results[check.id]?.modelJudged),
    };
    const undelivered = delivery?.proven ? own(delivery.undelivered, check.id) : undefined;
    const context = { ...facts, agent, check, trials, undelivered, drafted: plan.drafted };
    return { ...verdict, ...facts, advice: withDenials(advise(verdict, context), context) };
  });
}

/** Ids are the user's, and may be `constructor`. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** From the deepest trial, and among those the first started, so that the order of finishing does not matter. */
function failingExcerpt(trials: TrialRecord[], check: string): Explained['excerpt'] {
  const [trial] = trials
    .filter(({ results }) => results[check]?.outcome === 'failed' && results[check].excerpt)
    .sort((a, b) => b.depth - a.depth || Number(b.arm === 'present') - Number(a.arm === 'present') || a.slot - b.slot);
  const excerpt = trial?.results[check]?.excerpt;
  return excerpt && { ...excerpt, text: clip(excerpt.text, 600), trial: trial.id };
}
