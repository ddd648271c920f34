import { groupBy } from '../text/group-by.js';
import { comparable, locateQuote, staleQuoteWarning } from './locate.js';
import { type Passage, passagesOf } from './passages.js';
import type { InstructionFile, QuotingCheck } from './types.js';

export interface CheckedRule {
  rule: Passage;
  /** The ids of the checks that quote this rule, or a copy of it. */
  checks: string[];
}

/**
 * Lists every rule with its checks. Text that reads like prose counts as a rule if a check quotes it. There is a
 * warning for each check whose quote is in no file.
 */
export function checkedRules(
  files: readonly InstructionFile[],
  checks: readonly QuotingCheck[],
): { rules: CheckedRule[]; warnings: string[] } {
  const quoted: { id: string; passage: Passage }[] = [];
  const warnings: string[] = [];
  for (const check of checks) {
    if (!check.rule) continue;
    const located = locateQuote(files, check.rule);
    if ('nearest' in located) warnings.push(staleQuoteWarning(check, located.nearest));
    else quoted.push(...located.passages.map((passage) => ({ id: check.id, passage })));
  }
  const quotedPassages = new Set(quoted.map(({ passage }) => passage));
  const byText = groupBy(quoted, ({ passage }) => comparable(passage.text));
  const rules = files
    .flatMap(passagesOf)
    .filter((passage) => passage.role === 'rule' || quotedPassages.has(passage))
    .map((rule) => ({ rule, checks: [...new Set(byText.get(comparable(rule.text))?.map(({ id }) => id))] }));
  return { rules, warnings };
}
