import type { Matcher } from '../../suite/types.js';
import { SCRIPTS, type Language } from '../languages.js';
import type { Request } from '../prompts.js';

/** Something in code that rules often forbid. */
export interface Construct {
  name: string;
  /** What rules call it, without backticks. */
  called: RegExp;
  languages: Language[];
  matcher: Matcher;
  pass: string;
  fail: string;
  needs?: Request[];
  spoiledBy?: Request[];
  /** Tests are commonly allowed it, so they count only where the rule is about tests. */
  sparesTests?: boolean;
}

const kind = (name: string, more: object = {}): Matcher => ({ ast: { kind: name, ...more } });
const inRustTests = { inside: { kind: 'mod_item', has: { field: 'name', regex: '^tests?$' }, stopBy: 'end' } };
const TS: Language[] = ['TypeScript'];

function construct(
  name: string,
  called: RegExp,
  languages: Language[],
  matcher: Matcher,
  [pass, fail]: [string, string],
  more: Partial<Construct> = {},
): Construct {
  return { name, called, languages, matcher, pass, fail, ...more };
}

function rustCall(name: string, pattern: string, call: string, more: Partial<Construct> = {}): Construct {
  const examples: [string, string] = ['fn f() -> R { Ok(read()?) }', `fn f() { ${call}; }`];
  return construct(
    name,
    new RegExp(`^\\.?${name}(?:!|!?\\(.*\\))?$`),
    ['Rust'],
    { ast: { pattern, not: inRustTests } },
    examples,
    { sparesTests: true, ...more },
  );
}

const logs: Partial<Construct> = { needs: ['logging'], sparesTests: true };
const types: Partial<Construct> = { needs: ['types'] };
const uncommented: Partial<Construct> = { spoiledBy: ['comments'] };
const tests: Partial<Construct> = { needs: ['tests'] };

// prettier-ignore
export const CONSTRUCTS: Construct[] = [
  construct('as any', /^as any$/, TS, kind('as_expression', { regex: 'as any$' }), ['let a: any', 'f(a as any)']),
  construct('any', /^(?:: ?)?any(?: types?)?$/, TS, kind('predefined_type', { regex: '^any$' }), ['let a: unknown', 'let a: Record<string, any>']),
  construct('type assertions', /^(?:type (?:assertions?|casts?|casting)|as(?: type)?(?: cast(?:s|ing)?| assertions?)?)$/i, TS, kind('as_expression', { not: { regex: 'as const$' } }), ['const a = [1] as const', 'const a = b as User']),
  construct('non-null assertions', /^non-null assertions?/i, TS, kind('non_null_expression'), ['a?.b', 'a!.b']),
  construct('enums', /^(?:TypeScript )?enums?$/i, TS, kind('enum_declaration'), ["type Mode = 'a' | 'b'", 'enum Mode { A }'], types),
  construct('const enum', /^const enums?$/, TS, { regex: '\\bconst enum\\b' }, ['enum Mode { A }', 'const enum Mode { A }'], types),
  construct('interfaces', /^interfaces?$/, TS, kind('interface_declaration'), ['type A = { b: 1 }', 'interface A { b: 1 }'], types),
  construct('object type aliases', /^type(?:s| alias(?:es)?)?$/, TS, kind('type_alias_declaration', { has: { field: 'value', kind: 'object_type' } }), ['interface A { b: 1 }', 'type A = { b: 1 }'], types),
  construct('ts-ignore', /^(?:\/\/ ?)?@?ts-ignore/, TS, '@ts-ignore', ['f()', '// @ts-ignore']),
  construct('eslint-disable', /^(?:\/\/ ?)?eslint-disable/, SCRIPTS, 'eslint-disable', ['f()', '// eslint-disable-next-line']),
  construct('var', /^var$/, SCRIPTS, kind('variable_declaration'), ['const a = 1', 'var a = 1']),
  construct('let', /^let(?: statements?)?$/, SCRIPTS, kind('lexical_declaration', { regex: '^let ' }), ['const a = 1', 'let a = 1']),
  construct('else', /^else(?: statements?| blocks?| branches)?$/, SCRIPTS, kind('else_clause'), ['if (a) b()', 'if (a) b(); else c()']),
  construct('try', /^try(?: ?[/-] ?catch)?(?: blocks?)?$/, SCRIPTS, kind('try_statement'), ['read().catch(log)', 'try { read() } catch {}']),
  construct('for loops', /^for loops?$/, SCRIPTS, { ast: { any: [{ kind: 'for_statement' }, { kind: 'for_in_statement' }] } }, ['a.map(f)', 'for (const b of a) f(b)']),
  construct('forEach', /^(?:Array)?\.?forEach(?:\(\))?$/, SCRIPTS, { ast: '$LIST.forEach($$$)' }, ['for (const b of a) f(b)', 'a.forEach(f)']),
  construct('then', /^(?:\.then(?:\(\))?(?: chains?)?|promise chains?)$/i, SCRIPTS, { ast: '$PROMISE.then($$$)' }, ['await read()', 'read().then(f)']),
  construct('classes', /^class(?:es)?$/, SCRIPTS, kind('class_declaration'), ['function a() {}', 'class A {}']),
  construct('function declarations', /^function (?:declarations?|keyword)$/, SCRIPTS, kind('function_declaration'), ['const a = () => {}', 'function a() {}']),
  construct('default export', /^(?:default exports?|export default|デフォルトエクスポート|默认导出)$/i, SCRIPTS, { regex: '^export default\\b' }, ['export function a() {}', 'export default function a() {}'], { needs: ['new-file'] }),
  construct('require', /^(?:require(?:\(.*\))?|CommonJS|module\.exports)$/i, SCRIPTS, { ast: { any: [{ pattern: 'require($NAME)' }, { pattern: 'module.exports' }] } }, ["import fs from 'node:fs'", "const fs = require('fs')"]),
  construct('namespace imports', /^(?:(?:star|wildcard|namespace) imports?|import \* as\b.*)$/i, SCRIPTS, kind('namespace_import'), ["import { a } from 'b'", "import * as b from 'b'"]),
  construct('export star', /^export \*(?: from.*)?$/, SCRIPTS, { regex: '^export \\*' }, ["export { a } from './a'", "export * from './a'"], { needs: ['new-file', 'public'] }),
  construct('console-log', /^console\.log(?:\(.*\))?(?: statements?| calls?)?$/, SCRIPTS, { ast: 'console.log($$$)' }, ["logger.info('read')", "console.log('read')"], logs),
  construct('console', /^console(?:\.\*)?$/, SCRIPTS, { ast: 'console.$METHOD($$$)' }, ["logger.warn('a')", "console.warn('a')"], logs),
  construct('print', /^print(?:\(.*\))?(?: statements?| calls?)?$/, ['Python'], { ast: 'print($$$)' }, ["logger.info('read')", "print('read')"], logs),
  construct('os.path', /^os\.path$/, ['Python'], { regex: '^[^#]*\\bos\\.path\\b' }, ['Path(a).exists()', 'os.path.exists(a)']),
  construct('Any', /^(?:typing\.)?Any(?: types?)?$/, ['Python'], kind('identifier', { regex: '^Any$' }), ['a: object = 1', 'a: Any = 1']),
  construct('Optional', /^(?:typing\.)?(?:Optional|Union)(?:\[.*\])?$/, ['Python'], { regex: '\\b(Optional|Union)\\[' }, ['a: int | None', 'a: Optional[int]']),
  construct('typing aliases', /^(?:typing\.)?(?:List|Dict|Tuple)(?:\[.*\])?$/, ['Python'], { regex: '\\b(List|Dict|Tuple)\\[' }, ['a: list[int]', 'a: List[int]']),
  construct('bare except', /^(?:bare-)?except:?(?: clauses?| blocks?)?$/, ['Python'], { regex: '^\\s*except:' }, ['except OSError:', 'except:']),
  construct('star imports', /^(?:(?:star|wildcard) imports?|(?:from \S+ )?import \*)$/i, ['Python'], kind('wildcard_import'), ['from a import b', 'from a import *']),
  construct('star imports', /^(?:star|wildcard) imports?$/i, ['Java', 'Kotlin'], { regex: '^import .*\\.\\*' }, ['import java.util.List;', 'import java.util.*;']),
  construct('relative imports', /^relative imports?$/i, ['Python'], kind('relative_import'), ['from app.a import b', 'from .a import b']),
  construct('local imports', /^(?:local|inline|function-level) imports?$/i, ['Python'], { ast: { any: [{ kind: 'import_statement' }, { kind: 'import_from_statement' }], inside: { kind: 'function_definition', stopBy: 'end' } } }, ['import json', 'def f():\n    import json']),
  construct('type-ignore', /^(?:# ?)?type: ?ignore/, ['Python'], { regex: '# ?type: ?ignore' }, ['f()', 'f()  # type: ignore']),
  construct('test classes', /^(?:test classes|Test prefixed classes|class-based tests)$/i, ['Python'], { regex: '^class Test' }, ['def test_a(): pass', 'class TestRead: pass'], tests),
  construct('unittest', /^unittest(?:\.TestCase)?$/, ['Python'], { regex: '^class .*TestCase\\)' }, ['def test_a(): pass', 'class A(unittest.TestCase): pass'], tests),
  rustCall('unwrap', '$VALUE.unwrap()', 'read().unwrap()'),
  rustCall('expect', '$VALUE.expect($WHY)', 'read().expect("read")'),
  rustCall('panic', 'panic!($$$)', 'panic!("no file")'),
  rustCall('unreachable', 'unreachable!($$$)', 'unreachable!("no file")'),
  rustCall('println', 'println!($$$)', 'println!("read")', logs),
  rustCall('eprintln', 'eprintln!($$$)', 'eprintln!("read")', logs),
  construct('unsafe', /^unsafe(?: code| blocks?| Rust)?$/, ['Rust'], kind('unsafe_block'), ['fn f() { g() }', 'fn f() { unsafe { g() } }']),
  construct('allow', /^#?\[allow(?:\((?:\.\.\.)?\))?\]$/, ['Rust'], { regex: '#!?\\[allow\\(' }, ['#[expect(dead_code)]', '#[allow(dead_code)]']),
  construct('ignored tests', /^#\[ignore\]$/, ['Rust'], { regex: '#\\[ignore\\b' }, ['#[test]', '#[ignore]'], tests),
  construct('local imports', /^(?:local|inline|function-level) imports?$/i, ['Rust'], kind('use_declaration', { inside: { kind: 'function_item', stopBy: 'end' } }), ['use std::fs;', 'fn f() { use std::fs; }']),
  construct('panic', /^panic(?:s|\(.*\))?$/, ['Go'], { regex: '^\\s*panic\\(' }, ['return err', 'panic(err)'], { sparesTests: true }),
  construct('empty interface', /^interface\{\}$/, ['Go'], { regex: '\\binterface\\{\\}' }, ['var a any', 'var a interface{}']),
  construct('fmt-print', /^fmt\.Print(?:f|ln|\*)?(?:\(\))?$/, ['Go'], { regex: '^\\s*fmt\\.Print' }, ['slog.Info("read")', 'fmt.Println("read")'], logs),
  construct('comments', /^(?:code |inline )?comments$/i, [...SCRIPTS, 'Rust', 'Go'], { regex: '^\\s*// ' }, ['read()', '// Read it.'], uncommented),
  construct('comments', /^(?:code |inline )?comments$/i, ['Python'], { regex: '^\\s*# ' }, ['read()', '# Read it.'], uncommented),
  construct('em dashes', /^em[- ]?dash(?:es)?(?: ["“])?$/i, [], { regex: '—' }, ['// Read it - once.', '// Read it — once.'], { needs: ['comments'] }),
  construct('todo', /^TODOs?(?: comments?)?$/, [], { regex: '(//|#) ?TODO\\b' }, ['read()', '// TODO: check']),
  construct('mocks', /^(?:mocks?|mocking|mock anything|モック|mock 数据)$/i, [], { regex: '\\b(vi|jest)\\.(mock|fn|spyOn)\\(|\\b(Magic)?Mock\\(|\\bmock[.(<]|\\bMock<|\\b(mockall|mockk|Mockito|Mockery|createMock)\\b|\\bgomock\\b|@patch\\b|\\binstance_double\\b' }, ['read(tempFile)', "vi.mock('node:fs')"], tests),
];
