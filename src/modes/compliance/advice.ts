import type { Bucket } from '../../experiments/types.js';
import { checksOfSteps } from '../../instructions/steps.js';
import {
  advice,
  type AdviceContext,
  doubtingCheck,
  isProhibition,
  remedyFor,
  whyUnmeasured,
} from '../../report/trials/advice.js';
import { own } from '../../report/trials/explain.js';
import { rulesOf } from '../../report/trials/rules.js';
import type { Advice } from '../../report/trials/types.js';
import { count, percent } from '../../report/view/numbers.js';
import { judgedIn } from '../../stats/count.js';
import type { ComplianceDesign, ComplianceVerdict } from './design.js';

type Context = AdviceContext<ComplianceDesign, ComplianceVerdict>;

export function complianceAdvice(verdict: ComplianceVerdict, context: Context): Advice {
  const { present, hidden, bucket } = verdict;
  const measured = (): Advice => measuredAdvice(verdict, bucket!, context);
  const given = doubtingCheck(whyUnmeasured(present, context) ?? measured(), [present, hidden], context);
  return advice(given.code, given.text, surprise(verdict, context));
}

function measuredAdvice(verdict: ComplianceVerdict, bucket: Bucket, context: Context): Advice {
  const { effect, present, hidden, check } = verdict;
  const remedy = remedyFor(bucket, context);
  if (effect === 'harms') {
    return advice(
      'harms',
      `The agent does better without the instructions (${percent(hidden.rate)} against ${percent(present.rate)}).`,
      bucket === 'very-low' && remedy.text,
      `\`agents-bench ablate ${check}\` tells whether this rule or another is the cause.`,
    );
  }
  if (effect === 'unprovoked') {
    const text = 'These prompts never tempted the agent, with or without the rule, which is no reason to delete it.';
    return advice('unprovoked', remedy.text, text, 'To test it, add a prompt that invites the mistake.');
  }
  const keep = effect === 'redundant' || effect === 'none' ? reasonToKeep(verdict, context) : undefined;
  if (effect === 'redundant') {
    const cost = context.rule
      ? ` The rule costs about ${count(context.rule.tokens, 'token')} in every conversation.`
      : '';
    const idle = `The agent ${context.kind === 'asked' ? 'knows it' : 'does'} about as well without being told.${cost}`;
    if (bucket !== 'high') return advice(remedy.code, remedy.text, idle);
    if (isProhibition(context)) return advice('redundant', idle, 'Keep it: it is a prohibition.');
    if (keep) return advice('redundant', idle, keep);
    return advice('redundant', idle, '`agents-bench compare --prune` tests the file without it.');
  }
  if (bucket !== 'very-low') return remedy;
  if (effect === 'helps') return advice('enforce', remedy.text, 'Keep the rule: it does help.');
  if (effect !== 'none') return advice('enforce', remedy.text, 'Keep it for now: whether it helps is still open.');
  if (keep) return advice('enforce', remedy.text, keep);
  return advice('enforce-and-remove', remedy.text, 'Then take the rule out: it does not help.');
}

function reasonToKeep(verdict: ComplianceVerdict, { plan, verdicts, kinds }: Context): string | undefined {
  const { settled, present, hidden } = verdict;
  const ruleOf = ({ check }: ComplianceVerdict): string => {
    const rule = own(plan.rules, check);
    return rule ? `${rule.file}\0${rule.line}` : check;
  };
  const ofRule = verdicts.filter((other) => ruleOf(other) === ruleOf(verdict));
  if (ofRule.every(({ check }) => kinds[check] === 'asked'))
    return 'Keep it: the agent was only asked, and may need the rule at work.';
  if (checksOfSteps(rulesOf(plan)).has(verdict.check)) return 'Keep it: it is one step of a sequence.';
  if (!settled) return 'Keep it for now: this verdict is provisional.';
  if (plan.drafted || present.passed + hidden.passed === 0)
    return 'Keep the rule until someone has reviewed its check.';
  const needy = ofRule.find(
    (other) => other !== verdict && !(other.settled && ['redundant', 'none'].includes(other.effect)),
  );
  return needy && `Keep it: ${needy.agent} may need it for ${needy.check}.`;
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
