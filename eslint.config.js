import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** These are the folders of src/, from the top. Each imports only from the rows below it, and that includes types. */
const LAYERS = [
  ['commands'],
  ['ui'],
  ['setup', 'demo', 'self-test', 'worker'],
  ['stored'],
  ['modes'],
  ['pipeline'],
  ['queue'],
  ['runner', 'github'],
  ['report'],
  ['drafts', 'doctor', 'fillers', 'scoring'],
  ['audit', 'problems'],
  ['ledger'],
  ['tasks', 'delivery'],
  ['experiments', 'checks', 'agents'],
  ['workspace', 'suite', 'stats', 'conversations'],
  ['instructions', 'evidence', 'shell'],
  ['text'],
];

const oneWayImports = LAYERS.slice(1).flatMap((row, index) =>
  row.map((folder) => {
    const closed = LAYERS.slice(0, index + 2)
      .flat()
      .filter((other) => other !== folder);
    const regex = `^(\\.\\.\\x2F)+(${closed.join('|')})\\x2F`;
    const message = `src/${folder} imports only from the layers below it: see docs/architecture.md.`;
    return {
      files: [`src/${folder}/**/*.{ts,tsx}`],
      rules: {
        '@typescript-eslint/no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
        'no-restricted-syntax': ['error', { selector: `ImportExpression[source.value=/${regex}/]`, message }],
      },
    };
  }),
);

export default tseslint.config(
  { ignores: ['dist', '.cache', 'reports', '**/fixtures'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  oneWayImports,
);
