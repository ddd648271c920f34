import { kindsOf } from '../checks/kind.js';
import { RACE } from '../experiments/race.js';
import type { CheckVerdict } from '../experiments/types.js';
import { whyUndelivered } from '../ledger/delivery.js';
import type { Plan, Run, TrialRecord } from '../ledger/types.js';
import { clip } from '../text/clip.js';
import { withDenials, type AdviceContext } from './advice/context.js';
import { groupBy } from '../text/group-by.js';
import { indexTrials } from './trials.js';
import type { Advice, Explained } from './types.js';

/** Adds to each verdict its kind, its rule, a failing excerpt and advice. */
export function explain<Verdict extends CheckVerdict>(
  run: Run,
  verdicts: Verdict[],
  advise: (verdict: Verdict, context: AdviceContext) => Advice,
): (Verdict & Explained)[] {
  const { plan } = run;
  const trialsFor = indexTrials(run);
  const checks = new Map(plan.cases.flatMap((each) => each.checks).map((check) => [check.id, check]));
  const kinds = plan.kinds ?? kindsOf(plan.cases);
  return verdicts.map((verdict) => {
    const { agent } = verdict;
    const check = checks.get(verdict.check)!;
    const trials = trialsFor(agent, verdict.case).filter(isInQuestion(plan, check.id));
    const undelivered = whyUndelivered(plan, agent, check.id);
    const facts = {
      kind: kinds[check.id]!,
      rule: own(plan.rules, check.id),
      type: check.type,
      excerpt: undelivered === undefined ? failingExcerpts(trials, check.id, 1)[0] : undefined,
      modelJudged: trials.some(({ results }) => results[check.id]?.modelJudged),
    };
    const context = { ...facts, agent, check, trials, undelivered, drafted: plan.drafted };
    return { ...verdict, ...facts, advice: withDenials(advise(verdict, context), context) };
  });
}

/** Picks the trials that a verdict is about, and not those that it is compared with. */
export function isInQuestion({ design }: Plan, check: string): (trial: TrialRecord) => boolean {
  if (design.kind === 'improve' && design.check !== check)
    return ({ arm, stage }) => arm !== 'present' && stage !== RACE;
  return ({ arm }) => arm === (design.kind === 'compare' ? 'after' : 'present');
}

/** Ids are the user's, and may be `constructor`. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Distinct ones: from the deepest trials, and then the first started, so that the order of finishing does not matter. */
export function failingExcerpts(
  trials: TrialRecord[],
  check: string,
  most: number,
): NonNullable<Explained['excerpt']>[] {
  const failed = trials
    .filter(({ results }) => results[check]?.outcome === 'failed' && results[check].excerpt)
    .sort((a, b) => b.depth - a.depth || a.slot - b.slot);
  return [...groupBy(failed, ({ results }) => results[check]!.excerpt!.text).values()].slice(0, most).map(([trial]) => {
    const excerpt = trial!.results[check]!.excerpt!;
    return { ...excerpt, text: clip(excerpt.text, 600), trial: trial!.id };
  });
}
