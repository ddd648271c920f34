import { spelledOut } from '../../instructions/sentences.js';
import type { Matcher } from '../../suite/types.js';
import { SCRIPTS, sourceGlobs, withoutTests, type Language } from '../languages.js';
import type { Request } from '../prompts.js';
import { appliesToAnyChange, isAboutTests } from '../reading/occasion.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading } from '../types.js';

interface Style {
  name: string;
  /** The clause that asks for it, without backticks. */
  asked: RegExp;
  /** Any language, where this is empty. */
  languages: Language[];
  form(match: RegExpExecArray, language: Language | undefined): Form;
  needs?: Request[];
  spoiledBy?: Request[];
}

type Form = ({ must: Matcher } | { must_not: Matcher }) & {
  pass: string;
  fail: string;
  paths?: string[];
  when?: Matcher;
};

const bans = (regex: string, pass: string, fail: string) => (): Form => ({ must_not: { regex }, pass, fail });
const SPHINX_FIELD = '^\\s+:(param|returns?)\\b';
const GOOGLE_SECTION = '^\\s+(Args|Returns):$';
const NUMPY_SECTION = '^\\s+(Parameters|Returns)\\n\\s+---';
/** A docstring without sections is in every style. */
const bansSections = (others: string, pass: string, fail: string) => (): Form => ({
  ...bans(`${SPHINX_FIELD}|${others}`, pass, fail)(),
  when: { regex: `${SPHINX_FIELD}|${GOOGLE_SECTION}|${NUMPY_SECTION}` },
});
const FROZEN = '# frozen_string_literal: true';
const FUNCTIONS = '(?:functions?|methods?|variables?|関数|変数|函数|变量)';
const casing = (name: string, things: string): RegExp =>
  new RegExp(
    `${name} (?:for|names for) (?:[\\w-]+(?:/|, | and | & ))*${things}|^${things}[^:：]{0,30}(?:[:：]| use| are| in| should be| must be|は|使用) ?${name}`,
    'i',
  );
const DOC_COMMENTS: Partial<Record<Language, [string, string]>> = {
  Python: ['^\\s+r?"""', '    """Reads it."""'],
  Rust: ['^\\s*///', '/// Reads it.'],
  Go: ['^//.*\\nfunc ', '// Read reads it.\nfunc Read() {}'],
};

// prettier-ignore
const STYLES: Style[] = [
  { name: 'tabs', asked: /\b(?:tabs? (?:for )?indent|indent\w*:? (?:with |using )?tabs|use tabs\b)/i, languages: [], form: bans('^ {2,}[^\\s*]', '\treturn a', '  return a') },
  { name: 'indentation', asked: /\b(2|4|two|four)[- ]spaces?(?: for)? indent|\bindent\w*:? (?:use |with |using |is |of )?(2|4|two|four) spaces|^(?:use |\w+ uses )?([24]|two|four) spaces\.? ?$|([24]) ?(?:スペース|个?空格)|スペース ?[24]/i, languages: [],
    form: (match) => /2|two/i.test(match[0])
      ? { must: { regex: '^ {2}[^\\s*]' }, pass: 'f(\n  a)', fail: 'f(\n    a)' }
      : { must_not: { regex: '^(\\t| {2}[^\\s*])' }, pass: 'f(\n    a)', fail: 'f(\n  a)' } },
  { name: 'line length', asked: /\b(?:line[- ](?:length|width)|printWidth|lines? (?:under|to|at|within|max\w*)|max\w* line)\D{0,30}(\d{2,3})\b|\b(\d{2,3})[- ](?:char\w*|col\w*) (?:lines?|limit|max)/i, languages: [],
    form: (match) => { const most = Number(match[1] ?? match[2]); return { must_not: { regex: `^.{${most + 1}}` }, pass: 'a = 1', fail: `a = ${'1'.repeat(most)}` }; } },
  { name: 'single quotes', asked: /\bsingle[- ]quotes?(?!: false)|singleQuote: true|シングルクォート|单引号/i, languages: SCRIPTS,
    form: () => ({ must_not: { ast: { kind: 'string', regex: '^"[^\']*"$' } }, pass: "f('a')", fail: 'f("a")', paths: ['*.ts', '*.js', '*.mjs'] }) },
  { name: 'double quotes', asked: /\bdouble[- ]quotes?|ダブルクォート|双引号/i, languages: [...SCRIPTS, 'Python'],
    form: () => ({ must_not: { ast: { kind: 'string', regex: '^\'[^"]*\'$', not: { inside: { kind: 'string', stopBy: 'end' } } } }, pass: 'f("a")', fail: "f('a')" }) },
  { name: 'no semicolons', asked: /^(?:no|without|omit|never use|do not use|don't use|avoid) semi-?colons|\bsemi: false|セミコロン(?:なし|不要)|(?:无|不使用|不加)分号/i, languages: SCRIPTS, form: bans(';$', 'f()', 'f();') },
  { name: 'semicolons', asked: /^(?:always )?(?:use |with |require )?semi-?colons(?: (?:are )?required| always)?\.?$/i, languages: SCRIPTS,
    form: () => ({ must_not: { ast: { kind: 'return_statement', regex: '[^;]$' } }, pass: 'function f() { return 1; }', fail: 'function f() { return 1 }' }) },
  { name: 'braces', asked: /^(?:always )?use (?:curly |control-flow )*braces(?: for (?:all )?(?:if|control)[\w /-]*)?\.?$/i, languages: SCRIPTS,
    form: () => ({ must_not: { ast: { kind: 'if_statement', not: { has: { field: 'consequence', kind: 'statement_block' } } } }, pass: 'if (a) { b() }', fail: 'if (a) b()' }) },
  { name: 'no trailing space', asked: /^(?:(?:ensure )?no|never leave|avoid|remove) trailing (?:white ?)?spaces?\b/i, languages: [], form: bans('[ \\t]$', 'a = 1', 'a = 1 ') },
  { name: 'camel case', asked: casing('camelCase', FUNCTIONS), languages: SCRIPTS, form: bans('\\b(function|const|let) [a-z]+_[a-z]', 'function readKey() {}', 'function read_key() {}') },
  { name: 'snake case', asked: casing('snake_case', FUNCTIONS), languages: ['Python', 'Rust', 'Ruby'], form: bans('\\b(def|fn) (?!setUp|tearDown)_?[a-z]+[A-Z]', 'def read_key():', 'def readKey():') },
  { name: 'pascal case', asked: casing('PascalCase', '(?:class(?:es)?|types?|interfaces?|structs?|型|クラス|类)'), languages: [], needs: ['types'], form: bans('^\\s*(export |pub )?(class|interface|struct|enum) [a-z]|^(export )?type [a-z]\\w* =', 'class Options {}', 'class options {}') },
  { name: 'file header', asked: /^(?=.*\b(?:new|all|every|each)\b.*\bfiles?\b).*\b(?:must|should|needs?|requires?|add|include|get)\b.*\b(?:licen[sc]e|copyright|SPDX)\b.* header/i, languages: [], needs: ['new-file'],
    form: () => ({ must: { regex: 'copyright|SPDX|licen[sc]e', flags: 'i' }, pass: '// Copyright the authors', fail: 'read(path)' }) },
  { name: 'return types', asked: /^(?:always )?(?:use |add |declare |prefer |require )?explicit return types?(?: (?:on|for) (?:all |exported |public )*functions)?\.?$/i, languages: ['TypeScript'],
    form: () => ({ must_not: { ast: { kind: 'function_declaration', inside: { kind: 'export_statement' }, not: { has: { field: 'return_type', regex: '.' } } } }, pass: 'export function f(): void {}', fail: 'export function f() {}' }) },
  { name: 'type hints', asked: /^(?:always )?(?:use|add|include|require|provide|keep) (?:\w+ )?type (?:hints|annotations)(?! only)|^type (?:hints|annotations):? (?:are )?(?:required|everywhere|on all|for all)|\b(?:code|functions?) (?:must|should) (?:have|include|use) type (?:hints|annotations)/i, languages: ['Python'],
    form: bans('^def [a-z]\\w*\\(.*\\):$', 'def read(path: str) -> dict:', 'def read(path):') },
  { name: 'doc comments', asked: /^(?:always )?(?:(?:add|write|use|include) )?(?:[\w-]+ )?(?:docstrings?|JSDoc|TSDoc|doc comments?|godoc|rustdoc)(?: comments)? (?:are required )?(?:for|on|to) (?:all |every |new )*(?:public|exported)|^document (?:all |every )?(?:public|exported) (?:APIs?|functions)|^ensure (?:all |every )?(?:new )?(?:public|exported) (?:APIs?|functions) have doc|^(?:all |every )?(?:public|exported|exposed) [\w /]+ (?:must|should|needs?|requires?) (?:have |include )?(?:an? )?(?:docstrings?|JSDoc|KDoc|Javadoc|doc comments?)/i,
    languages: [...SCRIPTS, 'Python', 'Rust', 'Go', 'Kotlin', 'Java'], needs: ['public'], spoiledBy: ['comments'],
    form: (_, language) => { const [regex, pass] = DOC_COMMENTS[language!] ?? ['/\\*\\*', '/** Reads it. */']; return { must: { regex }, pass, fail: 'read(path)' }; } },
  { name: 'google docstrings', asked: /\bgoogle[- ]style docstrings|\bdocstrings?:? (?:use |follow |in |should use )?(?:the )?google/i, languages: ['Python'], needs: ['public'],
    form: bansSections(NUMPY_SECTION, '    Args:', '    :param path: A file') },
  { name: 'numpy docstrings', asked: /\bnumpy(?:doc)?(?:[- ](?:style|format) docstrings| docstring (?:style|format))|\bdocstrings?:? (?:use |follow |in |should use )?(?:the )?numpy/i, languages: ['Python'], needs: ['public'],
    form: bansSections(GOOGLE_SECTION, '    Parameters\n    ----------', '    Args:') },
  { name: 'lower-case errors', asked: /^error (?:strings|messages):? (?:should be |must be |are )?lower-?case/i, languages: ['Go'], form: bans('(errors\\.New|Errorf)\\("[A-Z][a-z]', 'errors.New("no file")', 'errors.New("No file")') },
  { name: 'future annotations', asked: /from __future__ import annotations/, languages: ['Python'], needs: ['new-file'], form: (match) => ({ must: match[0], pass: match[0], fail: 'import json' }) },
  { name: 'strict types', asked: /declare[( ]strict_types=1/i, languages: ['PHP'], needs: ['new-file'], form: () => ({ must: 'strict_types=1', pass: 'declare(strict_types=1);', fail: 'namespace App;' }) },
  { name: 'frozen strings', asked: /# frozen_string_literal: true|^(?:use )?frozen string literals/i, languages: ['Ruby'], needs: ['new-file'], form: () => ({ must: FROZEN, pass: FROZEN, fail: 'require "json"' }) },
];

/** Formatting, naming and annotations that a pattern can tell. */
export function codeStyle(reading: Reading): Draft[] {
  const context = [reading.prose.replace(/\([^()]*\)/g, ''), ...reading.above.slice(0, 1)].join(' ');
  const isAboutOtherText =
    /\b(?:commit|markdown|yaml|json|toml|sql|css|html|shell|bash|docs|paragraph|output|JSX)\b|コミット/i.test(context);
  // "Client: width 90" holds for a part of the repo, where the job may not land.
  if (/^(?:client|server|web|mobile|desktop):/i.test(reading.prose)) return [];
  if (isAboutOtherText || isAboutTests(reading) || !appliesToAnyChange(reading)) return [];
  const text = spelledOut(reading.sentence, reading.prose).replaceAll('`', '').replace(' | ', ': ');
  const clauses = [text, ...text.replace(/^[\w -]{1,30}: /, '').split(/[,;(] ?| and |[、，]/)];
  return STYLES.flatMap(({ name, asked, languages, form, needs, spoiledBy }): Draft[] => {
    const match = clauses.map((clause) => asked.exec(clause)).find(Boolean);
    const language =
      languages.length === 0 ? reading.languages[0] : reading.languages.find((one) => languages.includes(one));
    if (!match || (languages.length > 0 && !language)) return [];
    const start = Math.max(...[', ', '; '].map((mark) => text.lastIndexOf(mark, text.indexOf(match[0]))), 0);
    const rest = text.slice(text.indexOf(match[0]) + match[0].length).split(/[,;] /)[0]!;
    if (
      // In a list of styles, "no semicolons" says nothing of the next one.
      stanceOn(/^(?:never|do not|don't|avoid)\b/i.test(text) ? text : text.slice(start), match[0]) !== 'for' ||
      /\b(?:if|when|unless|only|not)\b|^ (?:for|in) (?:imports|attributes|docstrings|keys|props)|ない|禁止/.test(
        rest.replace(/\(.*/, ''),
      )
    )
      return [];
    const { pass, fail, when, paths = withoutTests(sourceGlobs(language)), ...condition } = form(match, language);
    return [
      {
        name,
        work: { kind: 'change', language, needs, spoiledBy },
        check: {
          in: 'code',
          paths,
          ...(when && { when: { in: 'code', paths, must: when } }),
          ...condition,
          examples: { pass: [pass], fail: [fail] },
        },
      },
    ];
  });
}
