import type { AuditResult } from '../../audit/types.js';
import { formatPlace } from '../../errors.js';
import { isVague } from '../../instructions/vague.js';
import { advice, sentence } from '../advice/advice.js';
import { fadingAdvice } from '../advice/causes.js';
import { enforcingStep } from '../advice/enforce.js';
import { rulesOf } from './rules.js';
import type { Kind } from '../../checks/kind.js';
import { hadNoOccasion, isMeasured } from '../../experiments/tally.js';
import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import { RULE_IS_GONE } from '../../ledger/delivery.js';
import type { Plan, TrialRecord } from '../../ledger/types.js';
import { type Bucket, bucketOf } from '../../stats/bucket.js';
import { judgedIn } from '../../stats/count.js';
import type { Check } from '../../suite/types.js';
import { clipLine, listed } from '../../text/clip.js';
import { count, percent } from '../view/numbers.js';
import { byFrequency } from './records.js';
import type { Advice, Explained } from './types.js';

export interface AdviceContext<D extends Design = Design, V = CheckVerdict> extends Omit<Explained, 'advice'> {
  agent: string;
  check: Check;
  /** The verdict is about these trials, such as those with the instructions in place. */
  trials: TrialRecord[];
  /** This says why the rule never reached the model. */
  undelivered: string | undefined;
  plan: Plan<D>;
  verdicts: V[];
  kinds: Record<string, Kind>;
  /** An audit gave these results for the same rule. */
  past: AuditResult[];
  /** A limit, an outage or the user ended the run early. */
  isStopped: boolean;
}

export { advice };

export const ONLY_KNOWN = 'The agent knows it when asked. Only a check on its work shows what it does.';

export const MOSTLY_IGNORED = 'The agent mostly ignores it, so enforce it with a linter, hook or CI check.';

export function isProhibition({ check }: AdviceContext): boolean {
  return check.quantifier === 'must_not' || check.type === 'prohibition';
}

/** An answer to a question shows that the agent knows a rule, and not that it follows it. */
export function verbFor({ kind }: AdviceContext): 'known' | 'followed' {
  return kind === 'asked' ? 'known' : 'followed';
}

/** Adds a caveat to good news about a change or a threshold, if the rate itself is low. */
export function stillLow(tally: Tally, context: AdviceContext): string | false {
  const isLow = isMeasured(tally) && ['low', 'very-low'].includes(bucketOf(tally));
  return isLow && `But it is low: ${verbFor(context)} ${percent(tally.rate)} of the time.`;
}

/** Says what a rule in this bucket needs, whatever it does without the file. */
export function remedyFor(bucket: Bucket, context: AdviceContext): Advice {
  const { kind, past, check } = context;
  if (bucket === 'high') return advice('leave', kind === 'asked' ? ONLY_KNOWN : 'Leave it alone.');
  const remedy = fadingAdvice(past, check) ?? rewordOrEnforce(bucket, context);
  return advice(remedy.code, kind === 'asked' && 'When asked, the agent does not always know it.', remedy.text);
}

function rewordOrEnforce(bucket: Bucket, { check, plan, rule }: AdviceContext): Advice {
  if (rulesOf(plan).some((each) => each.checks.includes(check.id) && isVague(each.rule))) {
    return advice(
      'make-concrete',
      'It names no command, path or symbol to go by, so make it concrete.',
      `To have such wordings written and tested, run \`agents-bench improve ${check.id}\`.`,
    );
  }
  if (bucket === 'very-low') return advice('enforce', MOSTLY_IGNORED, enforcingStep(check));
  return advice(
    'find-cause',
    'If the rule also fails on its own, reword it. If not, remove the rule that gets in its way.',
    rule
      ? `To test it on its own, run \`agents-bench ablate ${check.id}\`.`
      : `So that this can be tested, quote the rule under \`rule:\` at ${formatPlace(check.definedAt)}.`,
  );
}

/** Says why there is no rate to go by, or nothing where there is one. */
export function whyUnmeasured(tally: Tally, context: AdviceContext): Advice | undefined {
  const { undelivered, agent } = context;
  if (undelivered === RULE_IS_GONE) {
    const fix = `Put the rule back or, if the edit was meant, correct or delete the check at ${formatPlace(context.check.definedAt)}.`;
    return advice('undelivered', `Never delivered: ${sentence(undelivered)}`, fix);
  }
  if (undelivered !== undefined) {
    const fix = 'So it was not ignored. To see how to get it there, run `agents-bench doctor`.';
    return advice('undelivered', `Never delivered to ${agent}: ${sentence(undelivered)}`, fix);
  }
  if (tally.assigned === 0) return advice('not-run', 'The run ended before this check had a trial.');
  if (isMeasured(tally)) return undefined;

  if (hadNoOccasion(tally)) {
    const broken = context.trials.filter(({ ending }) => ending.kind !== 'completed' && ending.kind !== 'outage');
    if (2 * broken.length > tally.notExercised) {
      return advice(
        'not-exercised',
        `The agent did not finish ${broken.length} of ${count(context.trials.length, 'trial')}${commonestReason('notExercised', context)}.`,
        'That says nothing of the rule: mend it and run again.',
      );
    }
    return advice(
      'no-occasion',
      `The rule applied in none of ${count(tally.notExercised, 'trial')}${commonestReason('notExercised', context)}.`,
      context.isStopped
        ? 'The run stopped early, so go on with `--resume`.'
        : 'To test it, add a job that calls for it to .agents-bench/cases/.',
    );
  }
  const outage = tally.onJobs || tally.outages > tally.notExercised;
  const reason = commonestReason(outage ? 'outage' : 'notExercised', context);
  const share = `${outage ? tally.outages : tally.notExercised} of ${count(tally.assigned, 'trial')}`;
  return outage
    ? advice('outages', `${share} met an outage${reason}.`, 'That says nothing of the rule: mend it and run again.')
    : advice(
        'not-exercised',
        `${share} gave nothing to judge${reason}.`,
        'Use a prompt that brings the rule into play.',
      );
}

/** Puts first the doubt about a check that nothing has ever passed. */
export function doubtingCheck(given: Advice, tallies: Tally[], { excerpt, check }: AdviceContext): Advice {
  const judged = tallies.filter((tally) => judgedIn(tally) > 0);
  if (given.code === 'undelivered' || judged.length === 0 || judged.some(({ passed }) => passed > 0)) return given;
  const seen = excerpt?.text.trim() ? `"${clipLine(excerpt.text, 100)}"` : undefined;
  return advice(
    'never-passed',
    `This check never passed${judged.length === 2 ? ', with or without the file' : ''}, so it may be a wrong check.`,
    seen && `It ${check.quantifier === 'must_not' ? 'objected to' : 'saw'} ${seen}.`,
    `If that work keeps the rule, correct the check at ${formatPlace(check.definedAt)}.`,
    `If it does not: ${given.text}`,
  );
}

/** Trials that failed may have failed for want of something that the sandbox refused. */
export function withDenials(given: Advice, { trials, check }: AdviceContext): Advice {
  const hindered = trials.filter(({ denied, results }) => denied.length > 0 && results[check.id]?.outcome !== 'passed');
  if (hindered.length === 0) return given;
  const denied = byFrequency(hindered.flatMap((trial) => trial.denied)).map(({ value }) => clipLine(value, 60));
  const where = `In ${count(hindered.length, 'trial')} that did not pass`;
  return advice(given.code, `${where}, the sandbox denied ${listed(denied, 2)}; that may be the cause.`, given.text);
}

function commonestReason(outcome: 'outage' | 'notExercised', { trials, check }: AdviceContext): string {
  const reasons = trials.flatMap(({ results }) => {
    const result = results[check.id];
    return result?.outcome === outcome && result.reason ? [result.reason] : [];
  });
  const [commonest] = byFrequency(reasons);
  return commonest ? ` (${clipLine(commonest.value, 160).replace(/\.$/, '')})` : '';
}
