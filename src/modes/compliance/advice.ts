import { isMeasured } from '../../experiments/tally.js';
import type { Bucket } from '../../experiments/types.js';
import { checksOfSteps } from '../../instructions/steps.js';
import { enforcingStep } from '../../report/advice/enforce.js';
import {
  advice,
  type AdviceContext,
  doubtingCheck,
  isProhibition,
  MOSTLY_IGNORED,
  remedyFor,
  whyUnmeasured,
} from '../../report/trials/advice.js';
import { own } from '../../report/trials/explain.js';
import { rulesOf } from '../../report/trials/rules.js';
import type { Advice } from '../../report/trials/types.js';
import { count, percent } from '../../report/view/numbers.js';
import { judgedIn } from '../../stats/count.js';
import { mayHoldBan } from './bans.js';
import type { ComplianceDesign, ComplianceVerdict } from './design.js';

type Context = AdviceContext<ComplianceDesign, ComplianceVerdict>;

export function complianceAdvice(verdict: ComplianceVerdict, context: Context): Advice {
  const { present, hidden, bucket } = verdict;
  const measured = (): Advice => measuredAdvice(verdict, bucket!, context);
  const given = doubtingCheck(whyUnmeasured(present, context) ?? measured(), [present, hidden], context);
  return { ...given, ...advice(given.code, surprise(verdict, context), given.text) };
}

function measuredAdvice(verdict: ComplianceVerdict, bucket: Bucket, context: Context): Advice {
  const { effect, present, hidden, check } = verdict;
  const remedy = remedyFor(bucket, context);
  if (effect === 'harms') {
    return advice(
      'harms',
      `The agent does better without the file (${percent(hidden.rate)} against ${percent(present.rate)}).`,
      `To see whether this rule or another is the cause, run \`agents-bench ablate ${check}\`.`,
    );
  }
  if (effect === 'unprovoked') {
    const text = 'These requests never tempted the agent, with or without the rule, which is no reason to delete it.';
    return advice('unprovoked', text, 'To test it, add a request that invites the mistake to .agents-bench/cases/.');
  }
  const keep = effect === 'redundant' || effect === 'none' ? reasonToKeep(verdict, context) : undefined;
  if (effect === 'redundant') {
    const cost = context.rule
      ? ` The rule costs about ${count(context.rule.tokens, 'token')} in every conversation.`
      : '';
    const idle = `The agent ${context.kind === 'asked' ? 'knows it' : 'does'} about as well without being told.${cost}`;
    if (bucket !== 'high') return advice(remedy.code, idle, remedy.text);
    const stay = banToKeep(verdict, context) ?? keep ?? needOfSiblings(verdict, context);
    if (stay) return advice('redundant', idle, stay);
    const next = 'To test the file without it, run `agents-bench compare --prune`.';
    return { ...advice('redundant', idle, next), isRemovable: true };
  }
  if (remedy.code !== 'enforce') {
    const seemsWorse = bucket !== 'high' && effect === 'unclear' && isMeasured(hidden) && hidden.rate! > present.rate!;
    return advice(
      remedy.code,
      seemsWorse && 'The agent did better without the file, which may be chance.',
      remedy.text,
    );
  }
  const enforced = (code: Advice['code'], fate: string): Advice =>
    advice(code, MOSTLY_IGNORED, fate, enforcingStep(context.check));
  if (effect === 'helps') return enforced('enforce', 'Keep the rule too: it does help.');
  if (effect !== 'none') return enforced('enforce', 'Keep the rule too, since it may still help.');
  if (keep) return enforced('enforce', keep);
  return enforced('enforce-and-remove', 'It does not help, so take the rule out once it is enforced.');
}

function reasonToKeep(verdict: ComplianceVerdict, context: Context): string | undefined {
  const { plan, kinds } = context;
  const { settled, present, hidden } = verdict;
  const ofRule = verdictsOfRule(verdict, context);
  if (ofRule.every(({ check }) => kinds[check] === 'asked'))
    return 'Keep it: the agent was only asked, and may need the rule at work.';
  if (checksOfSteps(rulesOf(plan)).has(verdict.check)) return 'Keep it: it is one step of a sequence.';
  if (!settled) return 'Keep it for now: this verdict is provisional.';
  if (plan.drafted || present.passed + hidden.passed === 0)
    return 'Keep the rule until someone has reviewed its check.';
  const needy = ofRule.find(
    (other) => other !== verdict && !(other.settled && ['redundant', 'none'].includes(other.effect)),
  );
  return needy && neededBy(needy);
}

function banToKeep(verdict: ComplianceVerdict, context: Context): string | undefined {
  const { plan } = context;
  const ids = verdictsOfRule(verdict, context).map(({ check }) => check);
  const checks = plan.cases.flatMap((entry) => entry.checks).filter(({ id }) => ids.includes(id));
  if (checks.some((check) => isProhibition({ ...context, check }))) return 'Keep it: it is a prohibition.';
  const rule = own(plan.rules, verdict.check);
  return rule && mayHoldBan(rule, rulesOf(plan)) ? 'Keep it: it may hold a prohibition.' : undefined;
}

/** A rule is removed as a whole, so every agent must do well without it, in every check. */
function needOfSiblings(verdict: ComplianceVerdict, context: Context): string | undefined {
  const needy = verdictsOfRule(verdict, context).find(
    ({ effect, bucket }) => effect !== 'redundant' || bucket !== 'high',
  );
  return needy && neededBy(needy);
}

function neededBy({ agent, check }: ComplianceVerdict): string {
  return `Keep it: ${agent} may need it for ${check}.`;
}

function verdictsOfRule(verdict: ComplianceVerdict, { plan, verdicts }: Context): ComplianceVerdict[] {
  const ruleOf = ({ check }: ComplianceVerdict): string => {
    const rule = own(plan.rules, check);
    return rule ? `${rule.file}\0${rule.line}` : check;
  };
  return verdicts.filter((other) => ruleOf(other) === ruleOf(verdict));
}

/** A short-form case may say whether its text should appear without the file. */
function surprise({ hidden }: ComplianceVerdict, { check }: AdviceContext): string | undefined {
  const expected = check.expectedWithoutInstructions;
  const judged = judgedIn(hidden);
  if (expected === undefined || judged === 0) return undefined;
  const appeared = check.quantifier === 'must_not' ? hidden.failed : hidden.passed;
  if (appeared * 2 >= judged === expected) return undefined;
  const expectation = `The case expects the text ${expected ? '' : 'not '}to appear without the instructions`;
  return `${expectation}, but it did in ${appeared} of ${count(judged, 'trial')}.`;
}
