import { isFreeOnDiff, needsJudge } from '../../checks/needs.js';
import type { Check } from '../../suite/types.js';
import { clipLine } from '../../text/clip.js';

/** Gives the one command or edit that makes a rule hold without the agent's help. */
export function enforcingStep(check: Check): string {
  const { id, rule, matcher, quantifier, isStanding } = check;
  if (isStanding && isFreeOnDiff(check))
    return 'To fail every pull request that breaks it, at no cost, run `agents-bench init --ci --free`.';

  if ((check.in === 'commands' || check.in === 'shell') && !needsJudge(check)) {
    const named = typeof matcher === 'string' && !matcher.includes('`');
    const command = named ? `\`${clipLine(matcher, 80)}\`` : 'the command';
    if (quantifier === 'must_not') return `Deny ${command} in the agent's permission settings.`;
    if (quantifier === 'must') return `Add ${command} to a pre-commit hook or a CI step.`;
  }
  return rule
    ? `To get better wordings, and a lint rule or hook where one fits, run \`agents-bench improve ${id}\`.`
    : 'Add a lint rule, a hook or a CI step that refuses such work.';
}
