import { problemsOf } from '../../instructions/problem.js';
import type { Lacked } from '../../delivery/types.js';
import { RULE_IS_GONE } from '../../ledger/delivery.js';
import { bucketOf } from '../../stats/bucket.js';
import { judgedIn } from '../../stats/count.js';
import { type Advice, advice, type AdviceCode } from '../advice/advice.js';
import { contradictedAdvice, deliveryAdvice, fadingAdvice, lackedText, maintainersAdvice } from '../advice/causes.js';
import { agentsResultIn, SOURCE_LABELS } from '../past-work.js';
import type { AdviceContext } from './advice.js';

/** The run itself has shown the cause of these, or the user has said that they do not count. */
const FINAL: AdviceCode[] = ['dropped', 'conflict', 'followed', 'exempt'];
/** These say that the rule is followed, and so must not stand against an audit that saw it broken. */
const REASSURING: AdviceCode[] = ['leave', 'redundant', 'unprovoked', 'holds', 'gate-passed'];

/**
 * A mode advises from its own trials. A cause that lies outside them comes first: the repo contradicts the rule, it does
 * not arrive, or the maintainers break it too.
 */
export function withFirstCause(given: Advice, context: AdviceContext, lacked: Lacked | undefined): Advice {
  const { rule, plan, check, trials, past, undelivered } = context;
  if (FINAL.includes(given.code) || undelivered === RULE_IS_GONE) return given;
  const contradicted = rule && contradictedAdvice(problemsOf(rule, plan.problems));
  if (contradicted || undelivered !== undefined) return contradicted ?? given;

  const failures = trials.filter(({ results }) => results[check.id]?.outcome === 'failed').length;
  if (failures === 0 || REASSURING.includes(given.code)) return brokenAtWork(given, context) ?? given;
  const maintainers = past.find(({ source }) => source === 'other-commits');
  return (
    deliveryAdvice(lacked, failures) ??
    maintainersAdvice(maintainers?.tally, check, rule) ??
    advice(given.code, lacked && lackedText(lacked, failures), given.text)
  );
}

function brokenAtWork({ code }: Advice, { past, check, rule }: AdviceContext): Advice | undefined {
  const result = agentsResultIn(past);
  if (!REASSURING.includes(code) || !result || bucketOf(result.tally) === 'high') return undefined;
  const { tally, source, lacked } = result;
  const next =
    deliveryAdvice(lacked, tally.failed) ??
    maintainersAdvice(past.find((other) => other.source === 'other-commits')?.tally, check, rule) ??
    fadingAdvice(past, check);
  return advice(
    'broken-at-work',
    `These trials follow it, but ${tally.failed} of ${judgedIn(tally)} past ${SOURCE_LABELS[source]} break it.`,
    next?.text ?? `To turn the latest of those into a case, run \`agents-bench save ${result.check}\`.`,
  );
}
