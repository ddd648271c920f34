import type { Counts } from '../../report/view/counts.js';
import { count } from '../../report/view/numbers.js';
import { ruleEffectOf } from '../../report/view/overview.js';
import type { RuleState } from '../../report/view/rule-states.js';

/** Says whether the file works. That takes rules that are followed, and followed because of the file. */
export function complianceAnswer({ rules, noun, among, all, ending }: Counts<'high'>): string {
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
  const areFollowed = `${count(followed, `${noun} is`, `${noun}s are`)} followed`;
  if (broken + undelivered === 0) {
    if (!helps) return `Not shown: ${areFollowed}, but the file was not seen to be the reason.`;
    const isEarly = those('followed').some(({ findings }) => findings.some(({ isProvisional }) => isProvisional));
    return `${isEarly ? 'So far, yes' : 'Yes, where it was tested'}: ${areFollowed}, and none is broken.`;
  }
  const faults = [
    broken > 0 && `${count(broken, 'is', 'are')} broken`,
    undelivered > 0 && `${count(undelivered, 'is', 'are')} never delivered`,
  ].filter(Boolean);
  return `${followed > 0 || helps ? 'Partly' : 'No'}: ${areFollowed}, and ${faults.join(' and ')}.`;
}
