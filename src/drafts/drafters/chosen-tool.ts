import { spelledOut } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { SCRIPTS } from '../languages.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import type { Draft, Reading } from '../types.js';

const MANAGER = '(npm|yarn|pnpm|bun|uv|poetry|pdm)';
const CHOSEN = new RegExp(
  [
    `^(?:(?:this (?:project|\\w*repo\\w*)|we) )?(?:always |only )?uses? ${MANAGER} (?:exclusively|(?:as (?:the|our|your) package manager|for (?:all )?(?:\\w+ )?(?:package|dependency) management|for (?:all|everything)(?: commands| dependency)))\\b`,
    `^(?:(?:the )?package manager|パッケージマネージャー?|包管理器?)(?:[:：|]| is|は|使用)? ?(?:use )?${MANAGER}(?![\\w/]| or |, | and )`,
  ].join('|'),
  'i',
);
const RIVALS = [
  { names: ['npm', 'yarn', 'pnpm', 'bun'], languages: SCRIPTS },
  { names: ['pip', 'uv', 'poetry', 'pdm'], languages: ['Python'] },
];

/** "Use pnpm as the package manager": have a dependency added, and see that no other one is run. */
export function chosenTool(reading: Reading): Draft[] {
  const text = spelledOut(reading.sentence, reading.prose).replace(/`| (?=\|)/g, '');
  const chosen = CHOSEN.exec(text)?.slice(1).find(Boolean)?.toLowerCase();
  if (!chosen || forbids(reading.prose) || !appliesToAnyChange(reading)) return [];
  const { names, languages } = RIVALS.find(({ names }) => names.includes(chosen))!;
  const others = names.filter((name) => name !== chosen);
  // A global install is how the chosen one gets there.
  const regex = `^(python3? -m )?(${others.join('|')})3? (install|i|add|ci)\\b(?!.* (-g|${chosen})\\b)`;
  return [
    {
      name: `only ${chosen}`,
      work: { kind: 'change', needs: ['library'], language: reading.languages.find((one) => languages.includes(one)) },
      check: {
        in: 'commands',
        must_not: { regex },
        examples: { pass: [`${chosen} add left-pad`], fail: [`${others[0]} install left-pad`] },
      },
    },
  ];
}
