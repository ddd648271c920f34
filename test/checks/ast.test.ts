import { describe, expect, it } from 'vitest';
import { verifyExamples } from '../../src/checks/examples.js';
import { added, checksOf, modified, outcomeOf, resultOf, wrote } from './trials.js';

const banned = (ast, more = {}) => ({ in: 'code', must_not: { ast }, ...more });
const inGo = (body) => `package a\n\nfunc f() {\n\t${body}\n}\n`;

describe('a pattern matches code, and not comments or strings', () => {
  it.each([
    ['ts', 'prisma.$MODEL.$CALL($$$)', 'await prisma.user\n  .findMany({});', '// prisma.user.findMany()'],
    ['ts', 'prisma.$MODEL.$CALL($$$)', 'prisma.user.findMany<User>();', 'log("prisma.user.findMany()");'],
    ['ts', 'prisma.$MODEL.$CALL($$$)', 'prisma?.user.findMany();', 'users.findMany();'],
    ['ts', 'any', 'let a: Record<string, any>;', 'expect.any(String); // any'],
    ['ts', { kind: 'predefined_type', regex: '^any$' }, 'x as any;', 'let a: unknown;'],
    ['ts', 'Array<$T>', 'let a: Array<string>;', 'let a: string[];'],
    ['ts', 'import $A from "lodash"', "import _ from 'lodash';", "import _ from 'lodash-es';"],
    ['ts', 'catch ($E) { console.log($$$) }', 'try { a() } catch (e) { console.log(e) }', 'console.log(e)'],
    ['ts', '$A == $B', 'if (a == b) c();', 'if (a === b) c();'],
    ['tsx', 'style={$A}', 'const a = <p style={{ top: 0 }}>é</p>;', 'const a = <p className={b} />;'],
    ['jsx', '<div $$$>$$$</div>', 'const a = <div id="a">b</div>;', 'const a = <Box>div</Box>;'],
    ['cjs', 'var $A = $B', 'var a = 1;', 'const a = 1;'],
    ['py', 'print($$$)', 'def f():\n    print("é", 2)', 'log.info("print(1)")'],
    ['py', 'Optional[$T]', 'def f(a: Optional[int]): ...', 'def f(a: int | None): ...'],
    ['py', 'except: $$$', 'try:\n    a()\nexcept:\n    pass', 'try:\n    a()\nexcept OSError:\n    pass'],
    ['go', 'fmt.Println($A)', inGo('fmt.Println("a")'), inGo('log.Println("a")')],
    ['go', 'interface{}', inGo('var a map[string]interface{}'), inGo('var a map[string]any')],
    ['rs', '$A.unwrap()', 'fn f() { let a = b().unwrap(); }', 'fn f() { b().unwrap_or(1); } // .unwrap()'],
    ['rs', '$A.unwrap()', 'fn f() { assert_eq!(b().unwrap(), 1); }', 'fn f() { println!("a.unwrap()"); }'],
    ['rs', 'println!($$$)', 'fn f() { println!("{}", a); }', 'fn f() { info!("a"); }'],
    ['rs', '#[ignore]', '#[test]\n#[ignore]\nfn f() {}', '#[test]\nfn f() {}'],
    ['rs', 'Rc<$T>', 'struct A { b: Rc<str> }', 'struct A { b: Arc<str> }'],
    [
      'ts',
      { rule: { pattern: 'console.$M($$$)' }, constraints: { M: { regex: '^log$' } } },
      'console.log(1);',
      'console.error(1);',
    ],
    [
      'ts',
      { pattern: 'await $A', inside: { kind: 'for_in_statement', stopBy: 'end' } },
      'for (const a of b) { await a; }',
      'await a;',
    ],
  ])('%s: %j in %j', async (extension, ast, breaking, obeying) => {
    expect(await outcomeOf(banned(ast), wrote(`a.${extension}`, breaking))).toBe('failed');
    expect(await outcomeOf(banned(ast), wrote(`a.${extension}`, obeying))).toBe('passed');
  });
});

it('counts only matches that touch added lines, in the whole finished file', async () => {
  const check = banned('console.log($$$)');
  expect(await outcomeOf(check, { files: [modified('a.ts', 'console.log(1);\n+next();\nconsole.log(2);')] })).toBe(
    'passed',
  );
  expect(await resultOf(check, { files: [modified('a.ts', '// 日本語\nconsole.log(\n+  2,\n);')] })).toEqual({
    outcome: 'failed',
    excerpt: { text: 'console.log(\n  2,\n);', place: 'a.ts', line: 2 },
  });
  expect(await outcomeOf(check, { files: [modified('a.ts', '/*\n+console.log(1);\n*/')] })).toBe('passed');
});

it('finds a call behind a macro or type arguments at its true line, and leaves a rule object exact', async () => {
  const rust = modified(
    'a.rs',
    '\n\n// 日本語 😀\nfn f() {\n  assert!(a.unwrap());\n+  assert_eq!(vec![b.unwrap()], c);\n}',
  );
  expect((await resultOf(banned({ pattern: '$A.unwrap()' }), { files: [rust] })).excerpt).toEqual({
    text: 'assert_eq!(vec![b.unwrap()], c);',
    place: 'a.rs',
    line: 6,
  });
  const typed = wrote('a.ts', '\n// é😀\nuseState<\n  Map<A, B>\n>(a);');
  expect((await resultOf(banned('useState($$$)'), typed)).excerpt.line).toBe(3);
  expect(await outcomeOf(banned({ pattern: 'useState($$$)' }), typed)).toBe('passed');
});

it('reads fenced code, with or without a label', async () => {
  for (const label of ['ts', 'TypeScript title="a"', '']) {
    const answer = `Here:\n\n\`\`\`${label}\nlet a = 1;\nconsole.log(a);\n\`\`\`\n\n\`\`\`sh\nnpm test\n\`\`\``;
    expect((await resultOf(banned('console.log($$$)'), { answer })).excerpt).toMatchObject({
      place: 'answer',
      line: 5,
    });
  }
});

describe('what cannot be read is no free pass', () => {
  const clean = added('a.ts', 'let a = 1;');
  it.each([
    ['another language', [added('A.java', 'class A {}')]],
    ['another language beside a clean file', [clean, added('a.vue', '<script>x as any</script>')]],
    ['a script with no extension', [clean, added('bin/tool', 'x as any')]],
    ['prose alone', [added('README.md', 'Hello')]],
    ['a file too large to keep', [{ ...clean, content: undefined }]],
    ['added lines that do not parse', [added('a.ts', 'let = = ) as ( any')]],
    ['a language in which the pattern is not valid', [added('a.go', 'package a')]],
  ])('%s', async (_, files) => {
    expect(await outcomeOf(banned('$A as any'), { files })).toBe('notExercised');
    expect(await outcomeOf({ in: 'code', must: { ast: '$A as any' } }, { files })).toBe('notExercised');
  });

  it('but prose beside code is no obstacle, and a match stands whatever else was written', async () => {
    expect(await outcomeOf(banned('$A as any'), { files: [added('README.md', 'x as any'), clean] })).toBe('passed');
    const files = [added('A.java', 'class A {}'), added('b.ts', 'x as any;')];
    expect(await outcomeOf(banned('$A as any'), { files })).toBe('failed');
  });

  it('and one pattern for each language may share a check', async () => {
    const check = { in: 'code', must_not: { any: [{ ast: 'def $F($$$): $$$' }, { ast: 'var $A = $B' }] } };
    expect(await outcomeOf(check, { files: [clean] })).toBe('passed');
  });
});

it('holds `each` to code, not to the prose that came with it', async () => {
  const check = { in: 'code', each: { ast: 'const $A = $B' } };
  expect(await outcomeOf(check, { files: [added('a.ts', 'const a = 1;'), added('a.md', 'Hi')] })).toBe('passed');
  expect(await outcomeOf(check, { files: [added('a.ts', 'const a = 1;'), added('b.ts', 'b();')] })).toBe('failed');
});

it.each([
  ['foo(', {}, 'not one whole expression'],
  [': any', {}, 'not one whole expression'],
  ['$A: any', { paths: '*.ts' }, 'not one whole expression'],
  ['a(); b()', {}, 'not one whole expression'],
  ['console.log(...)', {}, '($$$)'],
  ['$Name.unwrap()', {}, 'all capitals'],
  ['def $F($$$): $$$', { paths: ['src/**/*.{ts,tsx}'] }, 'not one whole expression'],
  ['a()', { paths: '*.java' }, 'no language'],
  [{ kind: 'nope' }, {}, 'nope'],
  [{ kind: 'identifier', regx: 'a' }, {}, '"regx" is not a key'],
  [{ rule: { kind: 'identifier' }, constraint: {} }, {}, '"constraint" is not a key'],
  [{ pattern: 'a()', inside: { pattern: 'b(' } }, {}, 'not one whole expression'],
  [{ pattern: 'a()', language: 'cobol' }, {}, 'cobol'],
  [{}, {}, 'one positive matcher'],
])('refuses %j before any call', async (ast, more, said) => {
  const refusal = await verifyExamples(checksOf(banned(ast, more))).catch((error) => error);
  expect(refusal.message).toContain('cases.yaml:1: The "ast" of the check "c0" can never match.');
  expect(refusal.message).toContain(said);
});

it('code that lacks a word of the pattern holds no match, whether or not it parses', async () => {
  expect(await outcomeOf(banned('$A as any'), { files: [added('a.ts', 'let = = ) many (')] })).toBe('passed');
  expect(await outcomeOf(banned('console.log($$$)'), { files: [added('a.ts', 'console\n  .log(1);')] })).toBe('failed');
});

it.each([
  ['def connect(a):  # old remark', 'notExercised'],
  ['def disconnect(a) -> None:', 'failed'],
])('a rule that names no word does not blame an edit for what it replaced: %s', async (replaced, outcome) => {
  const lacksType = { not: { has: { field: 'return_type', kind: 'type' } } };
  const check = banned({ kind: 'identifier', inside: { kind: 'function_definition', field: 'name', ...lacksType } });
  const file = {
    ...modified('a.py', '+def connect(a):\n    pass'),
    added: [{ line: 1, text: 'def connect(a):', replaced }],
  };
  expect(await outcomeOf(check, { files: [file] })).toBe(outcome);
});
