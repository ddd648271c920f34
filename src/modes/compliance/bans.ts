import type { CheckedRule } from '../../instructions/checked-rules.js';
import { ruleOf } from '../../instructions/rules.js';
import type { RuleLocation } from '../../instructions/types.js';
import { forbids } from '../../instructions/wording/languages.js';
import { isSameRule } from '../../pipeline/cases/target.js';

/** "Use pnpm. Never use yarn" starts as an order but also forbids something. A rule that might hold a ban is kept. */
export function mayHoldBan(rule: RuleLocation, all: readonly CheckedRule[]): boolean {
  const clauses = rule.text.split(/[.,;:!(—。、，；（]/u).map((clause) => clause.trim());
  if (/\b(?:never|not|avoid)\b|n['’]t\b/i.test(rule.text) || clauses.some(forbids)) return true;
  return all.some(({ rule: other }) => isSameRule(other, rule) && ruleOf(other).negative);
}
