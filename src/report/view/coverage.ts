import { bestKind, type Kind } from '../../checks/kind.js';
import type { CheckedRule } from '../../instructions/checked-rules.js';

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
