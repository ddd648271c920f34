import type { Gate } from '../../stats/gate.js';
import type { Finding } from './findings.js';
import { count } from './numbers.js';
import { NO_VERDICT } from './standings.js';

/** A mode words its answer from these pieces. */
export interface Counts<Key extends string = string> {
  findings: Finding[];
  /** This counts all findings, as in `6 checks`. */
  all: string;
  /** Counts the findings that have one of these standings. */
  among(...keys: Key[]): number;
  /** Words a share of the findings with its verb, as in `2 of 6 checks decay`. */
  outOfAll(amount: number, singularVerb: string, pluralVerb: string): string;
  /** This many findings have no verdict. */
  open: number;
  /** This ends a sentence, and mentions the findings that have no verdict. */
  ending: string;
  isOnlyAsked: boolean;
}

export function countsOf<Key extends string>(findings: Finding[], noun: string): Counts<Key> {
  const among = (...keys: string[]): number => findings.filter(({ standing }) => keys.includes(standing.key)).length;
  const all = count(findings.length, noun);
  const open = among(...Object.keys(NO_VERDICT));
  return {
    ...{ findings, all, among, open },
    outOfAll: (amount, singular, plural) =>
      `${amount} of ${all} ${amount === 1 || findings.length === 1 ? singular : plural}`,
    ending: open > 0 ? `; ${open} ${open === 1 ? 'has' : 'have'} no verdict.` : '.',
    isOnlyAsked: findings.every(({ kind }) => kind === 'asked'),
  };
}

/** Says why the gate does not pass, if it does not. */
export function gateProblem({ findings, outOfAll }: Pick<Counts, 'findings' | 'outOfAll'>): string | undefined {
  const those = (wanted: Gate): number => findings.filter(({ gate }) => gate === wanted).length;
  if (those('fail') > 0) return `${outOfAll(those('fail'), 'fails', 'fail')} the gate.`;
  if (those('unmeasured') === 0) return undefined;
  return `No verdict from the gate: ${outOfAll(those('unmeasured'), 'is', 'are')} unmeasured.`;
}
