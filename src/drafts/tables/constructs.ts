import type { Matcher } from '../../suite/types.js';
import { ALL_LANGUAGES, PARSED, SCRIPTS, type Language } from './languages.js';

/** A row describes something in code that rules forbid: its name, what rules call it, its languages and its matcher. */
type Construct = [name: string, called: RegExp, languages: Language[], matcher: Matcher, exempt?: 'tests and scripts'];

const TS: Language[] = ['TypeScript'];
const PYTHON: Language[] = ['Python'];
const RUST: Language[] = ['Rust'];
const LENIENT = 'tests and scripts';

const node = (kind: string, more: object = {}): Matcher => ({ ast: { kind, ...more } });
const nodes = (kinds: string, more: object = {}): Matcher => ({
  ast: { any: kinds.split(' ').map((kind) => ({ kind })), ...more },
});
const inside = (kind: string, more: object = {}): object => ({ inside: { kind, stopBy: 'end', ...more } });
const outsideRustTests = (pattern: string): Matcher => ({
  ast: { pattern, not: inside('mod_item', { has: { field: 'name', regex: 'test' } }) },
});
const directive = (text: string): Matcher => ({ regex: `(^|\\s|\\{)(//|/\\*|#)\\s*(${text})` });

/** The regex finds the text in the added lines, and the parser confirms that it is code and not a comment or a string. */
export function inCode(regex: string, ast: string | Record<string, unknown>): Matcher {
  return { all: [{ regex }, { ast }] };
}

/** For a language without a parser, this finds text outside comments and strings, as far as one line shows. */
export function inLine(source: string): Matcher {
  return { regex: `^(?![ \\t]*\\*)(?:(?!/[/*]|(?<!\\S)#)[^'"\`\\n]|"[^"\\n]*"|'[^'\\n]*')*${source}` };
}

const subscripted = (names: string): Matcher => inCode(`\\b${names}\\[`, { regex: `^(\\w+\\.)?${names}\\[` });
/** Matching the keyword, not the whole statement, keeps an edit inside an old one from counting. */
const keyword = (word: string, kind: string, more: object): Matcher => ({ ast: { regex: `^${word}$`, inside: { kind, ...more } } }); // prettier-ignore
const MOCKS = /^(?:mocks?|mocking|mock anything)$/i;
const MOCKING = '(\\b(vi|jest)\\.(mock|fn)\\(|\\b(Magic|Async)?Mock\\(|\\bmock(er)?\\.(patch|module)\\b|@patch\\b|\\b(gomock|mockall|Mockito)\\b)'; // prettier-ignore

// prettier-ignore
export const CONSTRUCTS: Construct[] = [
  ['as any', /^as any$/, TS, inCode('\\bas\\s+any\\b', { kind: 'as_expression', regex: 'as any$' })],
  ['any', /^(?:explicit |: ?)?any(?: types?)?$/, TS, node('predefined_type', { regex: '^any$' })],
  ['type assertions', /^(?:(?:as )?type (?:assertions?|casts?|casting)|as(?: casts?| assertions?)?)$/i, TS, node('as_expression', { not: { regex: 'as const$' } })],
  ['non-null assertions', /^non-null assertions?(?: operator)?(?: !)?$/i, TS, node('non_null_expression')],
  ['enums', /^(?:TypeScript )?enums?$/i, TS, inCode('\\benum \\w', { kind: 'enum_declaration' })],
  ['const enums', /^const enums?$/, TS, inCode('\\bconst enum\\b', { kind: 'enum_declaration', regex: '^const ' })],
  ['interfaces', /^interfaces?$/, TS, keyword('interface', 'interface_declaration', { not: inside('ambient_declaration') })],
  ['type aliases', /^type(?:s| alias(?:es)?)?$/, TS, node('type_identifier', { inside: { kind: 'type_alias_declaration', field: 'name', has: { field: 'value', kind: 'object_type' } } })],
  ['var', /^var$/, SCRIPTS, keyword('var', 'variable_declaration', { not: { inside: { regex: '^declare ', inside: { kind: 'program' }, stopBy: 'end' } } })],
  ['forEach', /^(?:Array)?\.?forEach(?:\(\))?$/, SCRIPTS, inCode('\\.forEach\\(', '$LIST.forEach')],
  ['then', /^(?:\.then(?:\(\))?(?: chains?)?|promise chains?)$/i, SCRIPTS, inCode('\\.then\\(', '$PROMISE.then')],
  ['else', /^else(?: statements?| blocks?)?$/, SCRIPTS, inCode('\\belse\\b', { regex: '^else$' })],
  ['try', /^try ?[/-] ?catch(?: blocks?)?$/, SCRIPTS, inCode('\\btry\\s*\\{', { regex: '^try$' })],
  ['loose equality', /^(?:==|loose equality)$/, SCRIPTS, inCode('(?<![=!])[=!]=(?!=| ?null)', { kind: 'binary_expression', has: { field: 'operator', regex: '^[=!]=$' }, not: { regex: '\\bnull$' } })],
  ['class components', /^class(?:-based)? components?$/i, SCRIPTS, inCode('\\bextends (React\\.)?(Pure)?Component\\b', { kind: 'class_heritage', regex: 'Component' })],
  ['default exports', /^(?:default exports?|export default)$/i, SCRIPTS, { regex: '^export default (?!define\\w*Config|meta\\b|config\\b)' }, LENIENT],
  ['CommonJS', /^(?:require(?:\(.*\))?|CommonJS)$/i, TS, inCode('(?<![\\w.])(require\\(|module\\.exports\\b)', { regex: '^(require|module\\.exports)$' })],
  ['star exports', /^export \*(?: from.*)?$/, SCRIPTS, { regex: '^export \\* from' }],
  ['star imports', /^(?:(?:star|wildcard|namespace) imports?|(?:from \S+ )?import \*(?: as.*)?)$/i, [...SCRIPTS, 'Python', 'Java'], { regex: '^(import \\* as |from \\S+ import \\*|import [\\w. ]+\\.\\*)' }],
  ['dynamic imports', /^(?:dynamic imports?|await import\(.*\))$/i, SCRIPTS, inCode('\\bawait import\\(', 'import($$$)'), LENIENT],
  ['console.log', /^console\.log(?:\(.*\))?$/, SCRIPTS, { ast: 'console.log($$$)' }, LENIENT],
  ['console', /^console(?:\.\*)?$/, SCRIPTS, { ast: 'console.$METHOD($$$)' }, LENIENT],
  ['focused tests', /^(?:(?:it|test|describe)?\.only(?:\(\))?|focused tests)$/, SCRIPTS, inCode('\\b(it|test|describe)\\.only\\b', '$TEST.only')],
  ['semicolons', /^semicolons$/i, SCRIPTS, nodes('expression_statement return_statement import_statement', { regex: '^[^\\n]*;$' })],
  ['print', /^print(?:\(.*\))?$/, PYTHON, { ast: 'print($$$)' }, LENIENT],
  ['Any', /^(?:typing\.)?Any(?: types?)?$/, PYTHON, node('identifier', { regex: '^Any$', ...inside('type') })],
  ['Optional', /^(?:typing\.)?Optional(?:\[.*\])?$/, PYTHON, subscripted('Optional')],
  ['Union', /^(?:typing\.)?Union(?:\[.*\])?$/, PYTHON, subscripted('Union')],
  ['typing aliases', /^(?:typing\.)?(?:List|Dict|Tuple|Set)(?:\[.*\])?$/, PYTHON, subscripted('(List|Dict|Tuple|Set)')],
  ['bare except', /^(?:(?:a )?bare except:?|except:)(?: clauses?| blocks?)?$/i, PYTHON, { regex: '^\\s*except:' }],
  ['relative imports', /^relative imports?$/i, PYTHON, node('relative_import')],
  ['local imports', /^(?:local|inline|function-level) imports?$/i, PYTHON, nodes('import_statement import_from_statement', inside('function_definition'))],
  ['test classes', /^(?:test classes|class-based tests)$/i, PYTHON, { regex: '^class Test' }],
  ['unittest', /^unittest(?:\.TestCase)?$/, PYTHON, { regex: '^class .*TestCase\\)' }],
  ['unwrap', /^\.?unwrap(?:\(\))?$/, RUST, outsideRustTests('$VALUE.unwrap()'), LENIENT],
  ['expect', /^\.?expect(?:\(.*\))?$/, RUST, outsideRustTests('$VALUE.expect($WHY)'), LENIENT],
  ...['panic', 'unreachable', 'todo', 'unimplemented', 'println', 'eprintln', 'dbg'].map((name): Construct =>
    [name, new RegExp(`^${name}!(?:\\(.*\\))?$`), RUST, outsideRustTests(`${name}!($$$)`), LENIENT]),
  ['unsafe', /^unsafe(?: code| blocks?| Rust)?$/, RUST, inCode('\\bunsafe (\\{|fn|impl)', { regex: '^unsafe$' })],
  ['allow', /^(?:#?\[allow(?:\((?:\.\.\.)?\))?\]|clippy (?:rule )?ignores)$/, RUST, { regex: '^\\s*#!?\\[allow\\(' }],
  ['panic', /^panic(?:s|\(.*\))?$/, ['Go'], { regex: '^\\s*panic\\(' }, LENIENT],
  ['empty interface', /^interface\{\}$/, ['Go'], inCode('\\binterface\\{\\}', { kind: 'interface_type' })],
  ['fmt.Print', /^fmt\.Print(?:f|ln|\*)?(?:\(\))?$/, ['Go'], { regex: '^\\s*fmt\\.Print' }, LENIENT],
  ...['@ts-ignore', '@ts-expect-error', '@ts-nocheck', 'eslint-disable', 'biome-ignore', 'type: ignore', 'pyright: ignore', 'pylint: disable', 'noqa', 'nolint', 'TODO', 'FIXME'].map((name): Construct =>
    [name, new RegExp(`^(?:// ?|# ?)?${name.replace('@', '@?')}s?(?: comments?)?$`), ALL_LANGUAGES, directive(name)]),
  ['suppression comments', /^(?:(?:lint|linter|type) )?suppressions?(?: comments?| directives?)?$/i, ALL_LANGUAGES, directive('@ts-(ignore|expect-error|nocheck)|(es|ox)lint-disable|biome-ignore|(type|pyright): ?ignore|pylint: ?disable|noqa|nolint')],
  ['mocks', MOCKS, PARSED, inCode(MOCKING, { regex: '^((vi|jest)\\.(mock|fn)|(Magic|Async)?Mock|mock(er)?\\.(patch|module)|patch|gomock|mockall)$' })],
  ['mocks', MOCKS, ALL_LANGUAGES, inLine(MOCKING)],
];

/** Nobody bans these in one kind of code only, so a heading such as "Reducers" does not narrow them. */
export const BANNED_THROUGHOUT = /^(?:(?:as )?any|var|@ts-\w+|bare except|star imports|CommonJS|ES modules)$/;

const publicName = { kind: 'identifier', regex: '^[^_]' };
const atTopLevel = { any: [{ inside: { kind: 'module' } }, { inside: { kind: 'decorated_definition', not: { regex: '^@(typing\\.)?overload' }, inside: { kind: 'module' } } }] }; // prettier-ignore
const docstring = { field: 'body', has: { kind: 'expression_statement', has: { kind: 'string' } } };
const untyped = { any: [{ not: { has: { field: 'return_type', kind: 'type' } } }, { has: { field: 'parameters', has: { any: [{ kind: 'identifier' }, { kind: 'default_parameter' }], not: { regex: '^(self|cls)$' } } } }] }; // prettier-ignore

/** Matching a definition's name, not its body, keeps an edit inside an old function from counting. */
const pythonName = (kind: string, lack: object, name: object = publicName): Matcher => ({
  ast: { ...name, inside: { kind, field: 'name', ...lack } },
});
const undocumented = (kind: string): Matcher => pythonName(kind, { ...atTopLevel, not: { has: docstring } });
const lacking = (name: string): Matcher => CONSTRUCTS.find(([one]) => one === name)![3];
const demandOf = (what: string, things: string): RegExp =>
  new RegExp(
    `^(?:(?:always )?(?:use|add|write|include|provide) )?${what}(?: are required| required)? (?:for|on|to|in) (?:all |every )?${things}$|` +
      `^(?:all |every )?${things} (?:(?:must|should) (?:have|include)|ha(?:ve|s)|needs?|requires?) (?:an? )?${what}$`,
    'i',
  );

/** Rules demand these things of code. Each matcher finds code that lacks it. */
// prettier-ignore
export const DEMANDS: Construct[] = [
  ['docstrings', demandOf('docstrings?', 'public functions?'), PYTHON, undocumented('function_definition'), LENIENT],
  ['docstrings', demandOf('docstrings?', 'public (?:APIs?|functions and classes|classes and functions)'), PYTHON, { any: [undocumented('function_definition'), undocumented('class_definition')] }, LENIENT],
  ['type hints', demandOf('type (?:hints|annotations)', '(?:new |public |Python )?(?:code|functions?(?: signatures?| and methods| parameters and return (?:values|types))?)'), PYTHON, pythonName('function_definition', untyped), LENIENT],
  ['type hints', /^(?:(?:always )?(?:use|add) type (?:hints|annotations)(?: everywhere| throughout)?|type (?:hints|annotations) (?:are )?required)$/i, PYTHON, pythonName('function_definition', untyped), LENIENT],
  ['JSDoc', demandOf('[JT]SDoc(?: comments?)?', '(?:exported|public) functions?'), SCRIPTS, node('identifier', { inside: { kind: 'function_declaration', field: 'name', inside: { kind: 'export_statement', not: { follows: { any: [{ kind: 'comment' }, { regex: '^export function [^{]*$' }] } } } } }), LENIENT],
  ['single quotes', /^(?:(?:always )?use )?single quotes(?: for strings)?$/i, SCRIPTS, node('string', { regex: `^"[^']*"$`, not: { inside: { regex: '^[\\w:-]+="' } } })],
  ['double quotes', /^(?:(?:always )?use )?double quotes(?: for strings)?$/i, [...SCRIPTS, 'Python'], node('string', { regex: `^'[^"]*'$`, not: inside('string') })],
  ['node prefix', /^(?:always )?use (?:the )?node: (?:prefix|protocol)(?: (?:for|when importing) (?:Node(?:\.js)? )?built-?ins?(?: modules| imports)?)?$/i, SCRIPTS, { regex: `^(import .*|\\}) from ['"](fs|path|os|url|util|crypto|child_process|https?|stream|events)(/promises)?['"]` }],
  ['named exports', /^(?:(?:always )?use named exports|named exports only)$/i, SCRIPTS, lacking('default exports'), LENIENT],
  ['ES modules', /^(?:(?:always )?use (?:ESM|ES modules?)(?: syntax| imports)?|(?:ESM|ES modules)[ -]only)$/i, TS, lacking('CommonJS')],
  ['function components', /^(?:(?:always )?use function(?:al)? components(?: with hooks)?|function(?:al)? components only)$/i, SCRIPTS, lacking('class components')],
  ['absolute imports', /^(?:(?:always )?use absolute imports|absolute imports only)$/i, PYTHON, lacking('relative imports')],
  ['imports at the top', /^(?:(?:always )?(?:put|place|keep) )?(?:all )?imports (?:(?:must|should) (?:be|go) |go )?at the top(?: of (?:the |each )?(?:file|module))?$/i, PYTHON, lacking('local imports')],
  ['import extensions', /^(?:always )?(?:use|include) (?:the )?\.js extensions? (?:in|on|for) (?:all )?(?:relative |local |ESM )?imports$/i, SCRIPTS, { regex: `^(import .*|export .*|\\}) from ['"]\\.\\.?/([^'"]*/)?[^'"./]+['"]` }],
];
