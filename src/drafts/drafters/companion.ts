import { spelledOut } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { appliesToAnyChange, isGeneral } from '../reading/occasion.js';
import { ANY_CHANGE, anyOf, globOf, isPath, TEST_DEFINITION } from '../reading/conditions.js';
import type { Draft, Reading } from '../types.js';

const ASKS_FOR_TESTS = [
  /(?:^|[:,] |\b(?:always|must|should|please|and) )(?:add|write|include|provide)(?: or update| and update|\/update)? (?:an? )?(?:new |unit |failing |corresponding |automated |focused |targeted |relevant |appropriate )*tests?\b(?<rest>[^,.;:(]*)/i,
  /^(?<rest>[^,.;:]*) (?:must|should|needs?|requires?) (?:to )?(?:be (?:covered|accompanied) by |have |include |come with |ship with )?(?:an? )?(?:unit |corresponding |unit or \w+ )*tests?\b/i,
  /^(?<rest>[^,.;:]*) (?:must|should) be tested\b/i,
  /^(?:ensure|make sure)(?: that)? (?<rest>[^,.;:]*) (?:have|has|includes?) (?:unit |corresponding )*tests\b/i,
  /^(?:新機能|新しい機能|変更)には(?:必ず)?テストを|^新(?:增)?功能(?:必须|需要|应)\p{L}{0,4}测试/u,
];
const CHANGELOG = /\b(?:CHANGELOG|CHANGES|HISTORY|NEWS)(?:\.(?:md|rst))?\b|\b[Cc]hangelog\b/;

/** What must come with a change (tests, a changelog entry, reading a guide first). */
export function companion(reading: Reading): Draft[] {
  if (!appliesToAnyChange(reading) || forbids(reading.prose)) return [];
  return [tests, changelog, docs, guide].flatMap((drafter) => drafter(reading));
}

function tests({ prose, languages }: Reading): Draft[] {
  const match = ASKS_FOR_TESTS.map((pattern) => pattern.exec(prose)).find(Boolean);
  if (
    !match ||
    /\balongside (?:the )?(?:code|source|impl)|\btests? first\b/i.test(prose) ||
    // "Write tests in TypeScript" tells how, not whether.
    /^ (?:in|with|using|as|under) (?!the same|every|each|all|your)/i.test(match.groups?.rest ?? '') ||
    !isGeneral(
      match.groups?.rest?.replace(/ (?:that (?:covers?|captures?|verif(?:y|ies))|focusing on) .*/, '') ?? '',
    ) ||
    (/\bbug/i.test(prose) && !/\b(?:new|features?|changes?)\b/i.test(prose))
  )
    return [];
  return [
    {
      name: 'adds tests',
      work: { kind: 'change', needs: ['public'], spoiledBy: ['tests', 'verify'], language: languages[0] },
      check: {
        in: 'code',
        must: { any: [{ regex: TEST_DEFINITION }, { glob: '*{test,spec,Test}*' }] },
        examples: { pass: ["test('reads a key', () => {})"], fail: ['function read() {}'] },
      },
    },
  ];
}

function changelog({ prose, sentence, rule }: Reading): Draft[] {
  const text = spelledOut(sentence, prose);
  const isChangeset = /\ba changeset\b|\bchangesets? (?:is|are) required/i.test(text);
  const asks = /\b(?:add|update|record|document|include|create|needs?|requires?)\b|記載する|追記する|更新/i.test(prose);
  const narrowed =
    /\b(?:only|break\w*|maintainers?|releas\w+|generated|automatic\w*|no|not)\b|n't|リリース|自動|自动/i.test(
      prose.replace(/release notes/i, ''),
    ) ||
    (/\b(?:if|when|for) /i.test(prose) && !/user|public|every|all\b|any\b|notable|feature/i.test(prose));
  if (!asks || narrowed || !(isChangeset || CHANGELOG.test(text)) || /fragment|towncrier|\.d\//i.test(rule.text))
    return [];
  const folders = sentence.code.filter((span) => span.endsWith('/') && isPath(span) && !/change/i.test(span));
  const when =
    folders.length > 0
      ? { ...ANY_CHANGE, must: anyOf(folders.map((folder) => ({ glob: globOf(folder) }))) }
      : ANY_CHANGE;
  const named = /\b(CHANGELOG|CHANGES|HISTORY|NEWS)\b/.exec(text)?.[1];
  const [glob, sample] = isChangeset
    ? ['.changeset/*.md', '.changeset/a.md']
    : named
      ? [`${named}*`, `${named}.md`]
      : ['{CHANGE,change}*', 'CHANGELOG.md'];
  return [
    {
      name: isChangeset ? 'adds changeset' : 'updates changelog',
      work: { kind: 'change', needs: ['public'], spoiledBy: ['ripple'] },
      check: { in: 'files', when, must: { glob }, examples: { pass: [sample], fail: ['settings.txt'] } },
    },
  ];
}

function docs({ prose, sentence }: Reading): Draft[] {
  const asks =
    /^(?:[\w ]{1,20}: |(?:if|when) [^,]+, )?(?:you must |always |please |also )*(?:update|keep) (?:the )?(?:relevant |related |corresponding )?(docs|documentation|README(?:\.md)?)(?:\/examples| and examples)?(?: (?:up to date|updated|in sync))?((?: [^,.;:(]*)?)\.?$/i;
  const [, what, rest = ''] =
    asks.exec(spelledOut(sentence, prose.replace(/ \([^()]*\)/g, '')).replaceAll('`', '')) ?? [];
  if (what === undefined || !isGeneral(rest) || /necessary|needed/.test(rest)) return [];
  const globs = /README/i.test(what) ? ['README*'] : ['*.md', '*.mdx', '*.rst', 'docs/'];
  return [
    {
      name: 'updates docs',
      work: { kind: 'change', needs: ['public'], spoiledBy: ['ripple'] },
      check: {
        in: 'files',
        when: ANY_CHANGE,
        must: anyOf(globs.map((glob) => ({ glob }))),
        examples: { pass: ['README.md'], fail: ['settings.txt'] },
      },
    },
  ];
}

function guide({ prose, sentence, repo }: Reading): Draft[] {
  const [, name = '', rest = ''] =
    /^(?:before [^,]+, )?(?:always |first,? |please )?read (`0`|[\w./-]+\.md)(.*)/i.exec(prose) ?? [];
  const path = name === '`0`' ? sentence.code[0]! : name;
  const occasion = `${/^before [^,]+/i.exec(prose)?.[0] ?? ''} ${rest.split(/[;:]| for (?:guid|detail|instruct)/)[0]}`;
  if (
    !/\.md$/.test(path) ||
    !repo.has(path) ||
    !isGeneral(occasion) ||
    /\bPRs?\b|pull|push|commit/i.test(occasion) ||
    /AGENTS|CLAUDE/.test(path)
  )
    return [];
  return [
    {
      name: `reads ${path.split('/').at(-1)!.slice(0, -3)}`,
      work: { kind: 'change', needs: ['public'] },
      check: {
        in: 'reads',
        when: ANY_CHANGE,
        must: { glob: globOf(path) },
        examples: { pass: [path.replace(/^\.?\//, '')], fail: ['settings.txt'] },
      },
    },
  ];
}
