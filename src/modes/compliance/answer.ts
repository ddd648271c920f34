import type { Counts } from '../../report/view/counts.js';
import { count } from '../../report/view/numbers.js';
import { ruleEffectOf } from '../../report/view/overview.js';
import type { RuleState } from '../../report/view/rule-states.js';

/** Says whether the file works. That takes rules that are followed, and followed because of the file. */
export function complianceAnswer({ rules, noun, among, all, ending, unchecked }: Counts<'high'>): string {
  const those = (wanted: RuleState): typeof rules => rules.filter(({ state }) => state === wanted);
  const [followed, broken, undelivered] = [
    those('followed').length,
    those('broken').length,
    those('undelivered').length,
  ];
  if (followed + broken === 0)
    return those('asked').length > 0
      ? `When asked, the agent knows ${among('high')} of ${all}${ending}`
      : 'No rule could be tested.';

  const helps = rules.some(({ findings }) => ruleEffectOf(findings) === 'helps');
  const isEarly = rules.some(({ findings }) => findings.some(({ isProvisional }) => isProvisional));
  const untested = those('untested').length + unchecked;
  const total = rules.length + unchecked;
  const counts = listedInWords([
    `${followed} of ${count(total, noun)} ${followed === 1 || total === 1 ? 'is' : 'are'} followed`,
    `${broken === 0 ? 'none is' : count(broken, 'is', 'are')} broken`,
    ...(undelivered > 0 ? [`${count(undelivered, 'is', 'are')} never delivered`] : []),
    ...(untested > 0 ? [`${count(untested, 'is', 'are')} untested`] : []),
  ]);
  if (broken + undelivered === 0 && !helps) return `Not shown: the file was not seen to help. So far, ${counts}.`;
  const answer = broken + undelivered === 0 ? 'Yes' : followed > 0 || helps ? 'Partly' : 'No';
  const caveat = isEarly ? ', so far' : answer === 'Yes' ? ', where it was tested' : '';
  return `${answer}${caveat}: ${counts}.`;
}

function listedInWords(parts: string[]): string {
  return new Intl.ListFormat('en-GB').format(parts);
}
