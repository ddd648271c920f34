import { forbids } from '../../instructions/wording/languages.js';
import { allOf, anyOf, globOf, isPath, sampleOf } from '../reading/conditions.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading } from '../types.js';

const BESIDE_CODE =
  /^(?:[\w -]{1,20}: )?(?:(?:put|place|keep|co-?locate) (?:all |new |unit )*test(?:s| files) (?:next to|beside|alongside|with) (?:the |their )?(?:source|code|impl)|(?:unit )?test(?:s| files) (?:(?:are|must be|should be) (?:co-?located|placed next to)|(?:live|go|sit) (?:next to|beside|alongside) (?:the |their )?(?:source|code|impl)))/i;

/** Where new tests go, and what their files are called. */
export function testPlace(reading: Reading): Draft[] {
  if (!appliesToAnyChange(reading) || forbids(reading.prose) || /\b(?:but|unless|except)\b/i.test(reading.prose))
    return [];
  return BESIDE_CODE.test(reading.prose) ? besideCode(reading) : atPath(reading);
}

function besideCode({ prose, languages }: Reading): Draft[] {
  if (/\bor\b/.test(prose) || languages[0] === 'Rust') return [];
  return [
    {
      name: 'tests beside code',
      work: { kind: 'change', needs: ['tests'], language: languages[0] },
      check: {
        in: 'files',
        change: 'added',
        must_not: { regex: '(^|/)(tests?|spec)/' },
        examples: { pass: ['src/settings.test.ts'], fail: ['test/settings.test.ts'] },
      },
    },
  ];
}

/** "Put tests under `test/`", "Name test files `*.spec.ts`". */
function atPath({ prose, sentence, languages }: Reading): Draft[] {
  const places =
    /^(?:[\w ]{1,20}: )?(?:(?:put|place|add|write|keep|name) (?:all |new |unit )*test(?:s| files)|(?:all |new |unit )*test(?:s| files)(?: should| must)? (?:go|live|belong|be placed|are (?:located|placed|named)|named|be named|use|end))\b|^(?:単体)?テスト(?:ファイル)?(?:のファイル名)?は|^(?:单元)?测试文件/i;
  const clause = prose.split(/[(;]|, (?!or )|とし/)[0]!;
  const spans = sentence.code
    .slice(0, clause.split('`').length >> 1)
    .map((span) => span.replace(/^\.(?=test|spec)|^(?=_test\.)/, '*$&').replace(/\{\w+\}/g, '*'));
  // A whole file name, such as `Button.spec.ts`, is a sample.
  const isPlace = (span: string): boolean =>
    isPath(span) && /test|spec/i.test(span) && (/[*<]/.test(span) || !/\.\w+$/.test(span));
  if (!places.test(clause) || spans.length === 0 || !spans.every(isPlace) || stanceOn(clause, '`0`') !== 'for')
    return [];
  if (
    /\b(?:for|if|when|integration|e2e|next to|alongside|beside)\b/i.test(clause) ||
    (languages[0] === 'Rust' && !/\.rs/.test(spans[0]!))
  )
    return [];
  const globs = spans.map(globOf);
  const sample = sampleOf(globs[0]!);
  const matchers = globs.map((glob) => ({ glob }));
  return [
    {
      name: 'test location',
      work: { kind: 'change', needs: ['tests'], language: languages[0] },
      check: {
        in: 'files',
        change: 'added',
        when: { in: 'files', change: 'added', must: { regex: 'test|spec', flags: 'i' } },
        must: / or /.test(clause) ? anyOf(matchers) : allOf(matchers),
        examples: { pass: [sample], fail: ['elsewhere/check-test.txt'] },
      },
    },
  ];
}
