import { parse, registerDynamicLanguage, type SgNode } from '@ast-grep/napi';
import go from '@ast-grep/lang-go';
import python from '@ast-grep/lang-python';
import rust from '@ast-grep/lang-rust';

export interface Language {
  /** This is ast-grep's name for the language. */
  name: string;
  /** These are file extensions and code block labels. The first is the usual extension. */
  labels: string[];
  /** A pattern is put in for the `…` of each template in turn. The first one that parses decides what it means. */
  places: string[];
  /**
   * A pattern is also tried in these templates. For example, `Array<$T>` is a type, but parses as an expression too.
   */
  furtherPlaces: string[];
  /** If true, 'this' and "this" are the same string. */
  hasTwoQuotes?: true;
  /** This rule matches the optional parts of a call, such as type arguments. */
  callTrimmings?: object;
}

const SCRIPT = {
  places: ['…', 'try {} …', 'class C { … }', 'x = { … }', 'switch (x) { … }', '… class C {}'],
  hasTwoQuotes: true,
  callTrimmings: { kind: 'optional_chain' },
} satisfies Partial<Language>;
const TYPED = {
  ...SCRIPT,
  callTrimmings: {
    any: [
      { kind: 'optional_chain' },
      { kind: 'type_arguments', inside: { any: [{ kind: 'call_expression' }, { kind: 'new_expression' }] } },
    ],
  },
};
const [TYPE, ATTRIBUTE] = ['let x: …;', '<a … />'];

export const LANGUAGES: Language[] = [
  { name: 'TypeScript', labels: ['ts', 'mts', 'cts', 'typescript'], ...TYPED, furtherPlaces: [TYPE] },
  { name: 'Tsx', labels: ['tsx'], ...TYPED, furtherPlaces: [TYPE, ATTRIBUTE] },
  { name: 'JavaScript', labels: ['js', 'jsx', 'mjs', 'cjs', 'javascript'], ...SCRIPT, furtherPlaces: [ATTRIBUTE] },
  {
    name: 'python',
    labels: ['py', 'pyi', 'python', 'python3'],
    places: ['…', 'try: pass\n…', '…\ndef f(): pass'],
    furtherPlaces: ['x: … = 1'],
    hasTwoQuotes: true,
  },
  // At the top of a Go file, `fmt.Println(x)` parses as a conversion and so matches no call.
  { name: 'go', labels: ['go', 'golang'], places: ['func f() {\n…\n}', '…\n'], furtherPlaces: ['var x …\n'] },
  { name: 'rust', labels: ['rs', 'rust'], places: ['|| {\n…\n};', '…\nfn f() {}'], furtherPlaces: ['0 as …;'] },
];

/** These files hold prose, data or settings. Any other file may hold code in a language that cannot be parsed here. */
const NOT_CODE = new Set(
  `md markdown rst adoc txt text log json jsonc json5 jsonl yaml yml toml ini cfg conf env example properties xml svg csv
   tsv lock sum mod work snap map sql prisma graphql gql proto po css scss less sh bash zsh shell console
   gitignore gitattributes gitkeep dockerignore npmrc nvmrc editorconfig makefile dockerfile license`.split(/\s+/),
);

registerDynamicLanguage({ go, python, rust });

export function languageOf(label: string): Language | undefined {
  return LANGUAGES.find(({ labels }) => labels.includes(label.toLowerCase()));
}

export function isNotCode(label: string): boolean {
  return NOT_CODE.has(label.toLowerCase());
}

export function parseCode(language: Language, code: string): SgNode {
  return parse(language.name, code).root();
}

export function syntaxErrorsIn(root: SgNode): SgNode[] {
  return root.findAll({ rule: { kind: 'ERROR' } });
}
