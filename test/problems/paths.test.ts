import { expect, test } from 'vitest';
import { emptyFiles, namesIn, problemsIn } from './support.js';

const CODE = emptyFiles('src/api/orders.ts src/api/carts.ts src/api/users/users.ts docs/setup.md');

test('a dead path is found in a line that only describes, with the file that took its place', async () => {
  expect(await problemsIn({ ...CODE, 'AGENTS.md': '# Layout\n\nAccounts live in `src/api/users.ts`.\n' })).toEqual([
    {
      file: 'AGENTS.md',
      line: 3,
      kind: 'path',
      name: 'src/api/users.ts',
      text: 'The repo has no such path: src/api/users.ts',
      fix: 'Change it to src/api/users, if it moved there.',
    },
  ]);
});

test('a copied library and the template in a skill speak of other projects', async () => {
  const files = {
    'third_party/charts/AGENTS.md': 'See [the guide](docs/deploy.md).',
    '.claude/skills/plan/SKILL.md': 'Follow [the form](references/form.md).\n\n- [ ] [First task](task-01.md)\n',
  };
  expect(await namesIn({ ...CODE, ...files })).toEqual(['references/form.md']);
});

test('a numbered folder is followed to its new number', async () => {
  const files = { ...emptyFiles('docs/3.admin/a.md docs/8.developer/a.md'), 'AGENTS.md': 'Read `docs/3.developer/`.' };
  expect(await problemsIn(files)).toMatchObject([{ fix: expect.stringContaining('docs/8.developer') }]);
});

test.each([
  ['See [the guide](docs/deploy.md#steps).', 'docs/deploy.md'],
  ['Tax is in src/api/tax.ts.', 'src/api/tax.ts'],
  ['@docs/deploy.md', 'docs/deploy.md'],
  ['| Part | File |\n|---|---|\n| Tax | `src/api/tax.ts:12` |', 'src/api/tax.ts'],
  ['Specs are in `src/api/*.spec.ts`.', 'src/api/*.spec.ts'],
])('%j names something that is gone', async (text, name) => {
  expect(await namesIn({ ...CODE, 'AGENTS.md': text })).toEqual([name]);
});

test.each([
  'Name branches `feature/short-title` or `docs/<topic>`.',
  'Import `src/api/orders.js` or `api/carts`.',
  'Handlers are in `src/*.ts`.',
  '`src/api/tax.ts` was removed.',
  'Orders are in `src/api/orders.ts/tsx`.',
  'This covers src/**/orders.ts,src/**/carts.ts',
  'Create `src/api/tax.ts` first.',
  'Keys are in `src/secret/keys.ts`.',
  'The bundle is `dist/index.js`.',
  'Totals end up in `docs/totals.json`.',
  '`src/api/orders.ts` and `src/api/carts.ts` are ports of `checkout/cart.js`.',
  'Tax is in `src/api/tax.ts`. <!-- agents-bench-ignore -->',
  '<!-- agents-bench-ignore -->\n\nTax is\nin `src/api/tax.ts`.',
])('%j is not flagged', async (text) => {
  const files = { ...CODE, '.gitignore': 'secret/\n', 'sum.sh': 'date >docs/totals.json\n', 'AGENTS.md': text };
  expect(await namesIn(files)).toEqual([]);
});

test.each(['├── ', '+-- '])('a drawing made of %j is read, also where a name starts with a plus', async (branch) => {
  const entries = ['cart/', '+layout.svelte', 'routes.ts', '+error.svelte', 'shop/'].map((name) => branch + name);
  const files = emptyFiles('src/cart/+page.svelte src/+layout.svelte src/routes.ts src/shop/+page.svelte');
  const text = ['```', 'src/', ...entries, '```'].join('\n');
  expect(await problemsIn({ ...files, 'AGENTS.md': text })).toMatchObject([{ line: 6, name: 'src/+error.svelte' }]);
});

test.each(['\n', ' \r\n'])(
  'a rule file whose globs match nothing is flagged, with lines that end in %j',
  async (end) => {
    const rule = (glob) => ['---', `globs: ${glob}`, '---', '- Use zod.', ''].join(end);
    const files = { '.cursor/rules/live.mdc': rule('src/api/*.ts'), '.cursor/rules/dead.mdc': rule('server/**') };
    expect(await problemsIn({ ...CODE, ...files })).toMatchObject([
      {
        file: '.cursor/rules/dead.mdc',
        line: 2,
        text: 'No file matches server/**, so an agent never loads these rules.',
      },
    ]);
  },
);
