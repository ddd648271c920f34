import type { Gate } from '../../stats/gate.js';
import type { Finding } from './findings.js';
import { count } from './numbers.js';
import type { RuleResult } from './rules.js';
import { NO_VERDICT } from './standings.js';

/** A mode words its answer from these pieces. They count the rules that have a check in the run. */
export interface Counts<Key extends string = string> {
  findings: Finding[];
  rules: RuleResult[];
  /** The noun is `rule`, or `check` if no check quotes a rule. */
  noun: string;
  /** This counts them all, as in `6 rules`. */
  all: string;
  /** Counts the rules whose worst finding has one of these standings. */
  among(...keys: Key[]): number;
  /** Words a share of the rules with its verb, as in `2 of 6 rules decay`. */
  outOfAll(amount: number, singularVerb: string, pluralVerb: string): string;
  /** This many more rules have no check in the run. */
  unchecked: number;
  /** This many rules have no verdict. */
  open: number;
  /** This ends a sentence, and mentions the rules that have no verdict. */
  ending: string;
  isOnlyAsked: boolean;
}

export function countsOf<Key extends string>(results: RuleResult[], findings: Finding[]): Counts<Key> {
  const rules = results.filter((result) => result.findings.length > 0);
  const among = (...keys: string[]): number =>
    rules.filter((rule) => keys.includes(rule.findings[0]!.standing.key)).length;
  const noun = rules.some(({ place }) => place) ? 'rule' : 'check';
  const all = count(rules.length, noun);
  const open = among(...Object.keys(NO_VERDICT));
  return {
    findings,
    rules,
    noun,
    all,
    among,
    open,
    unchecked: noun === 'rule' ? results.length - rules.length : 0,
    outOfAll: (amount, singular, plural) =>
      `${amount} of ${all} ${amount === 1 || rules.length === 1 ? singular : plural}`,
    ending: open > 0 ? `; ${open} ${open === 1 ? 'has' : 'have'} no verdict.` : '.',
    isOnlyAsked: findings.every(({ kind }) => kind === 'asked'),
  };
}

/** Says why the gate does not pass, if it does not. */
export function gateProblem({ rules, outOfAll }: Pick<Counts, 'rules' | 'outOfAll'>): string | undefined {
  const those = (wanted: Gate): number =>
    rules.filter(({ findings }) => findings.some(({ gate }) => gate === wanted)).length;
  if (those('fail') > 0) return `${outOfAll(those('fail'), 'fails', 'fail')} the gate.`;
  if (those('unmeasured') === 0) return undefined;
  return `No verdict from the gate: ${outOfAll(those('unmeasured'), 'is', 'are')} unmeasured.`;
}
