import { kindsOf } from '../../checks/kind.js';
import type { CheckVerdict, Design, Method } from '../../experiments/types.js';
import { failuresWithoutRule, whyUndelivered } from '../../ledger/delivery.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { subjectOf } from '../../suite/pool.js';
import { clip } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import { type AdviceContext, withDenials } from './advice.js';
import { withFirstCause } from './first-cause.js';
import { indexTrials } from './records.js';
import type { Advice, Background, Explained } from './types.js';

interface Explainer<D extends Design, V extends CheckVerdict> extends Pick<Method, 'triesAnEdit'> {
  advise(verdict: V, context: AdviceContext<D, V>): Advice;
  isUnderTest?(trial: TrialRecord, design: D, check: string): boolean;
}

/** Adds to each verdict its kind, its rule, a failing excerpt and advice. */
export function explain<D extends Design, V extends CheckVerdict>(
  mode: Explainer<D, V>,
  run: Run<D>,
  verdicts: V[],
  isStopped: boolean,
  background?: Background,
): (V & Explained)[] {
  const { plan } = run;
  const trialsUnderTest = indexTrialsUnderTest(mode, run);
  const checks = new Map(plan.cases.flatMap((each) => each.checks).map((check) => [check.id, check]));
  const kinds = plan.kinds ?? kindsOf(plan.cases);
  return verdicts.map((verdict) => {
    const check = checks.get(verdict.check)!;
    const trials = trialsUnderTest(verdict);
    const undelivered = whyUndelivered(plan, verdict, mode);
    const facts = {
      kind: kinds[check.id]!,
      rule: own(plan.rules, check.id),
      type: check.type,
      excerpt: undelivered === undefined ? failingExcerpts(trials, check.id, 1)[0] : undefined,
      modelJudged: trials.some(({ results }) => results[check.id]?.modelJudged),
    };
    const past = background?.pastWork(facts.rule?.text, check.id) ?? [];
    const context = {
      ...facts,
      agent: verdict.agent,
      check,
      trials,
      undelivered,
      plan,
      verdicts,
      kinds,
      past,
      isStopped,
    };
    const given = mode.advise(verdict, context);
    const noVerdict = given.code === 'undelivered' || given.code === 'no-occasion' ? given.code : undefined;
    // The verdict on an edit is about the edit, whatever else is wrong with the rule.
    const chosen = mode.triesAnEdit
      ? given
      : withFirstCause(given, context, background && failuresWithoutRule(run, verdict, trials));
    return { ...verdict, ...facts, noVerdict, advice: withDenials(chosen, context) };
  });
}

export function indexTrialsUnderTest<D extends Design>(
  mode: Pick<Explainer<D, CheckVerdict>, 'isUnderTest'>,
  run: Run<D>,
): (verdict: CheckVerdict) => TrialRecord[] {
  const trialsFor = indexTrials(run);
  return (verdict) =>
    trialsFor(verdict.agent, subjectOf(verdict)).filter(
      (trial) => mode.isUnderTest?.(trial, run.plan.design, verdict.check) ?? trial.arm === 'present',
    );
}

/** Users choose the ids, so one may be the name of an inherited property, such as `constructor`. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Returns distinct excerpts, by depth and then by slot, so that the order in which trials ended does not matter. */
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
