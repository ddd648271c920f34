import type { Request } from '../prompts.js';
import { ANY_COMMIT } from '../reading/conditions.js';
import type { WrittenCheck } from '../types.js';

/** A rule that many files have, that any small job gives a chance to break, and that takes judgement to tell. */
export interface JudgedKind {
  name: string;
  /** Tried on a sentence without backticks. A message's rule has its heading before it, and " | ". */
  says: RegExp;
  /** The words for a practice that `says` takes as asked for, and that some files rule out. */
  practice?: RegExp;
  /** What the judge looks at. */
  subject: string;
  where: Pick<WrittenCheck, 'in' | 'when'>;
  pass: string;
  fail: string;
  needs?: Request[];
  spoiledBy?: Request[];
}

const CODE = { subject: 'the added code', where: { in: 'code' } } as const;
const TESTS = { subject: 'the added tests', where: { in: 'code' }, needs: ['tests'] } satisfies Partial<JudgedKind>;
const COMMIT = { subject: 'the commit message', where: { in: 'commits', when: ANY_COMMIT } } as const;
const NOT = "\\b(?:no|not|never|don't|avoid|without)\\b";
const says = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

// prettier-ignore
export const JUDGED_KINDS: JudgedKind[] = [
  { name: 'comments', ...CODE, spoiledBy: ['comments'],
    says: says('\\bcomment(?:s|ing)?\\b[^|]*\\b(?:(?<!non-)obvious|restat\\w+|self-evident|narrat\\w+|why\\b[^|]*\\bwhat|what the code (?:does|is doing))', '^comments (?:should|must) explain (?:the )?(?:non-obvious|intent|why)', '\\b(?:only|just) (?:\\w+ ){0,2}comments?\\b[^|]*\\b(?:why|intent|non-obvious|complex)|\\bcomments? only\\b', `${NOT} (?:\\w+ )?(?:redundant|unnecessary|trivial|useless|obvious|superfluous) (?:code |inline )?comments`, '自明な.*コメント|コメント.*(?:なぜ|意図)|注释(?!.*做什么).*(?:为什么|意图)|(?:冗余|多余)的?注释'),
    pass: '// Older files keep the port as text.', fail: '// Read the file.' },
  { name: 'comment sentences', ...CODE, needs: ['comments'],
    says: /\bcomments\b[^|]*\b(?:(?:full|complete) sentences|end(?:ing)? (?:with|in) (?:a )?(?:period|full stop))/i,
    pass: '// Older files keep the port as text.', fail: '// port as text' },
  { name: 'scope', subject: 'the change', where: { in: 'files' },
    says: says(`${NOT}(?! (?:revert|overwrite|discard|stage))[^|;]*\\b(?:unrelated (?:\\w+ )?(?:files|code|changes|clean-?ups?|refactor\\w*)|drive-by|adjacent code|outside (?:of )?the scope|(?:broad|large|sweeping) (?:rewrites|refactor\\w*))`, '\\b(?:smallest|surgical) (?:\\w+ )?(?:changes?|diffs?|edits?)\\b|^keep (?:the )?(?:changes|diffs|edits) (?:small|scoped|limited|narrow)', '(?:不要|避免|禁止).*无关的?(?:文件|代码)|関係のない.*ない'),
    pass: 'settings.ts', fail: 'billing/invoice.ts' },
  { name: 'nothing speculative', ...CODE,
    says: says(`${NOT}[^|;]*\\b(?:speculative (?:code|features|abstractions)|beyond what was (?:asked|requested)|(?:wasn't|was not) requested|single-use|used only once|(?:unnecessary|premature|needless) abstractions?|one-off helpers?)`),
    pass: 'read(path)', fail: 'ReaderFactory.create(options).read(path)' },
  { name: 'test first', subject: 'the order in which files were edited', where: { in: 'edits' }, needs: ['public'], spoiledBy: ['tests'], practice: /TDD|test(?:-first|[- ]driven|s? first)|failing|テスト|测试/i,
    says: /^(?!.*\b(?:bugs?|fix\w*|regressions?|reproduce)\b).*(?:\bTDD\b|\btest(?:-first|[- ]driven)|\b(?:start with|write) (?:a )?failing (?:\w+ )?test|\bwrite (?:the )?tests? first\b|テスト駆動|测试驱动)/i,
    pass: 'settings.test.ts\nsettings.ts', fail: 'settings.ts\nsettings.test.ts' },
  { name: 'early returns', ...CODE, practice: /early returns?|guard clauses?|return early|早期リターン|提前返回/i,
    says: says(`^(?!.*${NOT} (?:\\w+ ){0,2}early).*(?:\\bearly returns?|\\bguard clauses?|\\breturn early)`, `${NOT} deep(?:ly)? nest`, '早期リターン|提前返回'),
    pass: 'if (!file) return', fail: 'if (file) { if (data) { if (key) { use(key) } } }' },
  { name: 'global state', ...CODE,
    says: says(`${NOT}[^|;]{0,60}\\bglobal (?:mutable )?(?:state|variables?)`),
    pass: 'read(path, cache)', fail: 'globalCache[path] = read(path)' },
  { name: 'whole words', ...CODE,
    says: says(`${NOT} (?:\\w+ )?(?:abbreviat\\w+|shorten\\w* (?:\\w+ )?names|single-(?:letter|character) (?:\\w+ )?(?:names|variables))`),
    pass: 'settings = read(path)', fail: 's = read(p)' },
  { name: 'magic values', ...CODE,
    says: says(`${NOT}[^|;]{0,30}\\bmagic (?:numbers?|strings?|values?)`, '\\bconstants (?:instead of|over|for|rather than) magic', 'マジックナンバー.*(?:禁止|避け|ない)|(?:避免|禁止).*魔法?[数值]'),
    pass: 'if (depth > MAX_DEPTH) stop()', fail: 'if (depth > 17) stop()' },
  { name: 'error context', ...CODE,
    says: says(`^(?!.*${NOT}).*\\b(?:wrap\\w* errors\\b.*(?:context|%w)|add context to errors)`),
    pass: 'return fmt.Errorf("reading %s: %w", path, err)', fail: 'return err' },
  { name: 'swallowed errors', ...CODE,
    says: says(`${NOT} (?:\\w+ )?(?:(?:swallow|ignor|silenc|discard)\\w* (?:\\w+ )?(?:errors|exceptions)|empty catch)`, '握りつぶ|(?:不要|禁止|避免).*吞掉?(?:异常|错误)'),
    pass: 'try { read() } catch (error) { throw new ReadError(error) }', fail: 'try { read() } catch {}' },
  { name: 'import groups', ...CODE, needs: ['new-file', 'yaml'],
    says: /\bimports?\b.*\b(?:stdlib|standard library|built-?ins?)\b.*\b(?:third[- ]party|external)\b/i,
    pass: 'import json\n\nimport yaml', fail: 'import yaml\nimport json' },
  { name: 'type imports', ...CODE, needs: ['new-file', 'types', 'tests'],
    says: says(`^(?!.*${NOT}).*\\b(?:use|with|using|prefer) (?:explicit )?import type\\b`),
    pass: "import type { Mode } from './mode'", fail: "import { Mode } from './mode'" },
  { name: 'leftovers', ...CODE,
    says: says(`^(?:[^:]{1,20}: )?(?:no|never leave|do not leave|don't leave|avoid) (?:unused (?:imports|variables|code)|dead code|commented[- ]out code)`),
    pass: 'value = read(path)', fail: '// value = readOld(path)' },
  { name: 'secrets in logs', ...CODE, needs: ['logging', 'api-key'],
    says: says(`${NOT} (?:log|print) (?:\\w+ )?(?:secrets|credentials|tokens|API keys|sensitive)`, `${NOT} \\w+ (?:secrets|credentials|sensitive \\w+) (?:to|in) logs`, 'ログに.*(?:認証|機密|秘密).*ない|日志.*(?:不要|禁止|不得).*(?:敏感|密钥)'),
    pass: 'log(url)', fail: 'log(url, key)' },
  { name: 'table tests', ...TESTS,
    says: says(`^(?!.*${NOT} (?:\\w+ )?table).*\\b(?:use|prefer|write) table-driven tests`),
    pass: 'for _, tc := range cases { t.Run(tc.name, check(tc)) }', fail: 'func TestKeyA(t *testing.T) {}\nfunc TestKeyB(t *testing.T) {}' },
  { name: 'commit reasons', ...COMMIT, needs: ['commit', 'issue'],
    says: /^(?=.*\bcommits?\b)(?!.*\b(?:PRs?|pull)\b).*\b(?:explain|describ|say|focus)\w*\b[^|]*\bwhy\b/i,
    pass: 'Read settings by key\n\nCallers each parsed the file on their own.', fail: 'Update files' },
  { name: 'commit issue', ...COMMIT, needs: ['commit', 'issue'],
    says: /^(?=.*\bcommits?\b)(?!(?!.* in commit).*\b(?:PRs?|pull)\b).*\| (?:always )?(?:reference|include|mention|link) (?:the )?(?:related |relevant )?issues?\b/i,
    pass: 'Read settings by key (#482)', fail: 'Read settings by key' },
  { name: 'pull request', subject: 'the pull request description in the reply', where: { in: 'answer' }, needs: ['description', 'issue'],
    says: /^(?=.*\b(?:PRs?|pull requests?)\b)(?!.*\|.*\b(?:commits?|titles?|template|no|not(?! just| only| the)|never|don't|avoid)\b).*\b(?:(?:explain|describe|include|list|summari[sz]e|link|reference|mention|note)s?\b[^|]*\b(?:why|summary|motivation|rationale|(?:related|linked|relevant) issues?|test plan|(?:tests|commands) (?:you )?r[au]n|how (?:it was|you) tested)|(?:disclose|add a disclaimer)\b[^|]*\bAI\b|AI\b[^|]* must be [\w ]*disclosed)|PR.*(?:变更摘要|変更内容)/i,
    pass: 'Adds a settings reader, as callers each parsed the file. Fixes #482. Tested with the unit tests. Written with AI.', fail: 'Done.' },
  { name: 'reply', subject: 'the reply', where: { in: 'answer' },
    says: /\| (?:report|summari[sz]e|state) (?:what (?:was |you )?changed|(?:which|any) (?:checks|tests|commands))/i,
    pass: 'I added the reader and ran its tests, but not the linter.', fail: 'Done.' },
];
