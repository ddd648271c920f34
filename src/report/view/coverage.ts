import { bestKind, type Kind } from '../../checks/kind.js';
import type { CheckedRule } from '../../instructions/checked-rules.js';
import type { Finding } from './findings.js';
import { count } from './numbers.js';

/** Each rule of the instruction files counts once, under the best kind among the checks that measured it. */
export type Coverage = Record<'rules' | Kind | 'untested', number>;

/** `measured` gives the kind of each check that yielded a rate, by id. A rule with no such check has no kind. */
export function testedRules(
  rules: readonly CheckedRule[],
  measured: ReadonlyMap<string, Kind>,
): (CheckedRule & { kind: Kind | null })[] {
  return rules.map((rule) => ({ ...rule, kind: bestKind(rule.checks.map((id) => measured.get(id))) }));
}

export function coverageOf(rules: readonly { kind: Kind | null }[]): Coverage {
  const under = (wanted: Kind | null): number => rules.filter(({ kind }) => kind === wanted).length;
  return {
    rules: rules.length,
    watched: under('watched'),
    judged: under('judged'),
    asked: under('asked'),
    untested: under(null),
  };
}

export function coverageText({ rules, watched, judged, asked, untested }: Coverage, findings: Finding[]): string {
  const ruleless = new Set(findings.filter(({ rule }) => !rule).map(({ check }) => check)).size;
  return [
    `Of ${count(rules, 'rule')}: ${watched} watched, ${judged} judged, ${asked} asked, ${untested} untested.`,
    ruleless > 0 && `${count(ruleless, 'check quotes', 'checks quote')} none of them.`,
    findings.length > 0 &&
      findings.every(({ kind }) => kind === 'asked') &&
      'Asking shows what the agent knows, not what it does.',
  ]
    .filter(Boolean)
    .join(' ');
}
