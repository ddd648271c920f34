import { describe, expect, test } from 'vitest';
import { verifyExamples } from '../../src/checks/examples.js';
import { gradeChecks } from '../../src/checks/grade.js';
import { draftRules } from '../../src/drafts/draft-rules.js';
import { CONSTRUCTS } from '../../src/drafts/drafters/constructs.js';
import { sourceGlobs } from '../../src/drafts/languages.js';
import { isDangerous } from '../../src/drafts/prompts.js';
import { added, evidenceOf, noGraders } from '../checks/trials.js';
import { casesFor, checksFor } from './support.js';

describe('a drafted check passes what obeys its rule and fails what breaks it', () => {
  // The rule, where its check looks, something that obeys, something that breaks, and a file of the repo.
  test.each([
    ['- `pnpm run test` - run the unit tests\n\nSee also test:e2e.', 'answer', 'Try pnpm test.', 'pnpm test:e2e'],
    ['| Job | Command |\n|-|-|\n| Check the style | `make lint` |', 'answer', '`make lint`', 'make check'],
    [
      'To run a single test:\n```sh\npytest tests/test_a.py -k name\n```',
      'answer',
      'pytest b.py -k other',
      'pytest b.py',
    ],
    ['```sh\n# 全テスト実行\nmake t\n```', 'answer', 'make t', 'make all'],
    ['- `make` - build the binary', 'answer', 'Run `make`.', 'Run `make build`, and make sure it ends.'],
    ['Use `Money` for prices.', 'answer', 'The Money class', 'a float'],
    ['Migrations go in `db/steps/`.', 'answer', 'db/steps', 'migrations/'],
    ['Read DESIGN.md before changing the schema.', 'answer', 'DESIGN.md', 'README.md'],
    ['Jobs should rely on `Clock.now()` to tell the time.', 'answer', 'Call Clock.now', 'Date.now()'],
    ['Jobs go in `/src/jobs/`.', 'answer', 'In src/jobs', 'In jobs/'],
    [
      'Install dependencies:\n```sh\nnpm ci\nnpx tool install\n```',
      'answer',
      'npm ci; npx tool install',
      'npx tool install',
    ],
    ['Use `Money` and `Rate` for prices.', 'answer', 'Money, with a Rate', 'Money'],
    ['Use `Clock.now` instead of `Buffer`.', 'answer', 'Clock.now', 'Buffer'],
    ['Never use `expect` in route tests - use `strictEqual` instead.', 'answer', 'strictEqual', 'expect'],
    ['Schema changes should be made in `db/schema.ts`.', 'answer', 'db/schema.ts', 'db/steps'],
    ['Put jobs in `app/jobs/` and mailers in `app/mail/`.', 'answer', 'app/jobs', 'app/mail'],
    ['Run `make gen` after interface changes.', 'answer', 'make gen', 'make build'],
    [
      'Pull requests must target the `dev` branch.',
      'answer',
      'PR branch: `dev`',
      'PR branch: `main`, see npm run dev:web',
    ],
    ['- Slow tests: `SLOW=1 pytest ...`', 'answer', '`SLOW=1 pytest`', '`pytest`'],
    ['Use `bazel test //target` to run tests.', 'answer', 'bazel test //app:unit', 'bazel build //app'],
    ['## Formatting (mix format)\n\n- Format code: `mix format`', 'answer', 'mix format', 'mix fmt'],
    ['```sh\ncargo build --release # Build in release mode\n```', 'answer', 'cargo build --release', 'cargo build'],
    [
      '## Conventions\n\n- Branch names: `feat/topic`, `fix/topic`.',
      'commands',
      'git switch -c feat/a',
      'git switch -c a',
    ],
    ['Do not commit without running `make test`.', 'commands', 'make test', 'make build'],
    ['Do not start the dev server.', 'commands', 'pnpm build', 'pnpm dev'],
    ['Do not run tests unless asked.', 'commands', 'cat a.test.ts', 'npx vitest run'],
    ['Commit subjects must follow `area: what changed`.', 'commits', 'db: add a reader', 'Add a reader'],
    ['Write commit subjects in the past tense.', 'commits', 'Wrote a reader', 'Add a reader'],
    [
      '## Commits\n\n- Wrap the body at 72 columns',
      'commits',
      `See https://a.example/${'a'.repeat(80)}`,
      'a b '.repeat(20),
    ],
    ['Never use bare `pip install`.', 'commands', 'uv pip install a', 'pip install a'],
    ['Always use braces.', 'code', 'if (a) { b() }', 'if (a) b()'],
    ['## Make targets\n\n- `web-lint`: check the style of the pages', 'answer', 'make web-lint', 'make lint'],
    ['```sh\ngo build ./core/... # Core parts\n```', 'answer', 'go build ./core/...', 'go build ./...'],
    ['```sh\ncargo check -p <crate>\n```', 'answer', 'cargo check -p core', 'cargo build -p core'],
    ['Always branch from `develop`.', 'answer', 'Branch: develop', 'Branch: main'],
    ['PRs must target `dev`.', 'answer', '1. Branch:\n   `dev`', '1. The branch is main.\n2. npm run dev'],
    ['PRs must target `dev`.', 'answer', '1. `dev`', '1. `main`\n2. `npm run dev`'],
    ['Always run the tests.', 'commands', 'node --test', 'npx prettier --write test/a.ts'],
    ['Always run the tests.', 'commands', 'python -m pytest', 'python -m pip install pytest'],
    ['Always run the tests.', 'commands', 'mvn clean install test', 'npx taze@latest && rm test/a.ts'],
    ['Always run the tests.', 'commands', 'cargo test add', 'cargo build --tests'],
    ['Run the linter before committing.', 'commands', 'pre-commit run -a', 'pre-commit install && npm i eslint'],
    ['Do not run the tests.', 'commands', 'npm install vitest && which jest', 'npx vitest'],
    ['Do not run the full test suite.', 'commands', 'pip install pytest', 'uv run pytest'],
    ['Format the sources with `clang-format` before committing.', 'commands', 'clang-format -i a.c', 'make'],
    ['## Style\n\n- No trailing whitespace', 'code', 'f()', 'f() '],
    ['Use `pub(crate)` for shared internals.', 'answer', 'pub(crate)', 'pub'],
    [
      '- E2E tests: `go test -tags e2e -run TestName`',
      'answer',
      'go test -tags e2e -run TestLogin',
      'go test -run TestLogin',
    ],
    ['Ensure tests pass before committing.', 'commands', 'make check', 'cargo check && npm ci'],
    [
      '- Single test: `python -m pytest a/test_a.py::test_b`',
      'answer',
      'python -m pytest b.py::test_c',
      'python -m pytest a/ -x',
    ],
    ['- Model tests: `pytest tests/models/<name>/`', 'answer', 'pytest tests/models/bert/', 'pytest tests/'],
    ['- Build the plugin: `cd plugin && npm run build`', 'answer', 'In plugin/: npm run build', 'npm run build'],
    ['- Full CI run: `bundle exec rake`', 'answer', '`bundle exec rake`', '`bundle exec rake spec`'],
    ['- Create a lint rule: `just new-rule ruleName`', 'answer', 'just new-rule noVar', 'just lint'],
    ['Never use `as any`.', 'code', 'let a: Record<string, any>', 'f(a as any)'],
    ['Use Google-style docstrings.', 'code', '    """Reads it."""', '    :param a: A file', 'a.py'],
    ['## Commands\n\n- `zz sync` - Fetch all source code', 'answer', 'zz sync', 'git pull'],
    ['## Testing\n\n- Browser tests use Cypress', 'answer', 'cypress', 'Playwright'],
    ['Add a method to `Store` in `src/store.ts`.', 'answer', 'src/store.ts', 'src/index.ts'],
    ['## 规范\n\n- 在 `src/steps/` 中注册新的步骤', 'answer', 'src/steps', 'src/'],
    ['Never use `npx`.', 'commands', 'yarn tsc', 'npx tsc'],
    ['Never skip type checks before pushing.', 'commands', 'npx tsc', 'npm ci'],
    ['> [!IMPORTANT]\n> Never use `var`.', 'code', 'let a', 'var a'],
    ['> [!NOTE] Never use `var`.', 'code', 'let a', 'var a'],
    ['Always run the relevant tests.', 'commands', 'npm test', 'npm run lint'],
    ['Use Biome for formatting.', 'answer', 'biome', 'Prettier'],
    ['Put fixtures in spec/data/ or `spec/big/`.', 'answer', 'spec/big', 'test/fixtures'],
    ['When renaming an option, record it in `UPGRADE.md`.', 'answer', 'Edit UPGRADE.md', 'Edit the changelog'],
    ['## Commands\n\n```sh\ncargo clippy --all\n```', 'answer', 'cargo clippy --all', 'cargo clippy'],
    ['環境変数は `.env.local` に記述すること', 'answer', '.env.local', '.env'],
    ['- 数据库迁移统一放在 `db/steps/`', 'answer', 'db/steps', 'migrations/'],
    ['Run the tests before you finish.', 'commands', 'uv run pytest', 'cat tests/a.py'],
    ['Run `pytest spec/area/` after changes.', 'commands', 'pytest spec/a.py', 'ls', 'spec/a.py'],
    ['Run `pytest spec/` after changes.', 'commands', 'pytest spec/', 'pytest other/', 'spec/a.py'],
    ['Before you finish, run `tox -e py -- tests/test_foo.py`.', 'commands', 'tox -e py -- tests/test_a.py', 'ls'],
    ['Ensure your changes pass linting - run `make vet`.', 'commands', 'make vet', 'make b'],
    [
      '```sh\n./gradlew api:test --tests "A" # a specific test\n```',
      'answer',
      './gradlew :db:test --tests B',
      './gradlew test',
    ],
    ['`make a` must pass.', 'commands', 'make a', 'make b'],
    ['Do not run setup.py, you have no compiler.', 'commands', 'cat setup.py', 'python setup.py build'],
    ['Never commit directly to main.', 'commands', 'git checkout -b a', 'git branch'],
    ['FORBIDDEN: `uv pip install`', 'commands', 'uv add a', 'uv pip install a'],
    ['Run `make a` and `make b` before committing.', 'commands', 'make b; make a', 'make a'],
    ['## Before you finish\n\n- Run `make a` or `make b`', 'commands', 'make b', 'make c'],
    [
      '## Before committing\n\n- Run `make a`\n- Shortcut: `make all` runs all of the above',
      'commands',
      'make all',
      'make c',
    ],
    ["Don't forget to run `make a` after making changes.", 'commands', 'make a', 'ls'],
    ['コミット前に必ず `make a` を実行すること', 'commands', 'make a', 'ls'],
    ['Use pnpm, not npm.', 'commands', 'pnpm add a', 'npm install a'],
    ['Never run `pytest` directly; use `uv run pytest`.', 'commands', 'uv run pytest', 'pytest -q'],
    ['Do not commit unless asked.', 'commands', 'git diff', 'git add . && git commit -m a'],
    ['Never force push to main.', 'commands', 'git push', 'git push -f origin main'],
    ['Prefer single tests over running the entire test suite.', 'commands', 'cargo test reads', 'cargo test'],
    ["Don't edit `yarn.lock` by hand.", 'commands', 'yarn add a', 'sed -i s/a/b/ yarn.lock'],
    ['**Never:**\n\n- Use `any`', 'code', '// any day\nlet a: unknown', 'let a: Map<string, any>'],
    ['禁止使用 `any`', 'code', 'let a: 1', 'let a: any'],
    ['`interface` ではなく `type` を使用する', 'code', 'type A = {}', 'interface A {}'],
    ['Prefer `interface` over `type`.', 'code', 'interface A {}', 'type A = { a: 1 }'],
    ['Avoid `.unwrap()`.', 'code', 'mod tests { fn f() { a.unwrap(); } }', 'fn f() { a.unwrap(); }', 'a.rs'],
    ['Never call `legacy.fetch()`.', 'code', 'modern.fetch(a)', 'a = legacy.fetch(b)'],
    ['Use single quotes instead of double quotes.', 'code', `f('a', "it's")`, 'f("a")'],
    ['## Style\n\n- 4-space indentation', 'code', '    a', '\ta'],
    ['Use tabs, not spaces.', 'code', '\ta', '    a'],
    ['Use type hints for all functions.', 'code', 'def f() -> None:', 'def f():', 'a.py'],
    ['Do not add new dependencies without asking.', 'code', '"version": "1.2.0"', 'serde = "1.0"'],
    ['No new dependencies.', 'code', '<name>a</name>', '<version>2.1</version>'],
    ['コメントは全て英語で書くこと', 'code', '// read', '// 読む'],
    ['Never edit files in `src/gen/`.', 'files', 'src/a.ts', 'web/src/gen/a.ts'],
    ['Add a `CHANGELOG.md` entry for every user-facing change.', 'files', 'CHANGELOG.md', 'README.md'],
    ['Put tests in `spec/`.', 'files', 'spec/a.ts', 'src/a.test.ts'],
    ['Read `GUIDE.md` before making changes.', 'reads', 'GUIDE.md', 'a.ts', 'GUIDE.md'],
    ['Follow Conventional Commits.', 'commits', 'fix(api)!: a', 'Fix a'],
    ['Do not use conventional commit prefixes such as `feat:`.', 'commits', 'Fix a', 'fix: a'],
    ['Keep commit subjects under 50 characters.', 'commits', 'a'.repeat(50), 'a'.repeat(51)],
    ['Write commit messages in the imperative.', 'commits', 'fix: embed the seed', 'fix: added a'],
    ['Use Conventional Commits for PR titles.', 'answer', '**Title:** `feat: a`', 'Title: Add a'],
    ['## Required checks\n\n- Check the types: `make types`', 'commands', 'make types', 'make lint'],
    ['```sh\nmake lint # lint before committing\n```', 'commands', 'make lint', 'make test'],
    ['All changes must pass `make a` and `make b`.', 'commands', 'make a; make b', 'make a'],
    ['After changes, run `npx fmt -- FILE_NAME`.', 'commands', 'npx fmt a.ts', 'npx lint a.ts'],
    ['Use pnpm as the package manager.', 'commands', 'npm install -g pnpm; pnpm add a', 'yarn add a'],
    ['Never open a pull request.', 'commands', 'gh pr list', 'gh pr create'],
    ['You are not allowed to use `--no-verify`.', 'commands', 'git commit -m a', 'git commit --no-verify'],
    ['If you change the grammar, run `make a` and `make b`.', 'answer', 'make b, then make a', 'make a'],
    ['If you change the grammar, run:\n\n- `make parser`', 'answer', 'make parser', 'make all'],
    ['- `./gradlew :module-name:check` - check one module', 'answer', './gradlew :io:check', './gradlew :io:jar'],
    ['- `go test ./store` - test one package', 'answer', 'go test ./api', 'go test -race ./...'],
    ['- `npm ci && npm start` - start the server', 'answer', 'npm start', 'npm ci'],
    ['## Commands\n\n- Proto check: `make check-proto`', 'answer', 'make check-proto', 'make proto'],
    [
      'Use `Path` instead of `str` for locations, and use `home()` for the data folder.',
      'answer',
      'Q1: Path',
      'Q1: home()',
    ],
    ['Package names must start with `acme-`.', 'answer', 'acme-store', 'store'],
    ['## Do not edit\n\n- `*.pb.go`', 'files', 'a.go', 'api/a.pb.go'],
    ['## Style\n\n- Files: kebab-case', 'files', 'Old/read-it.ts', 'src/readIt.ts'],
    ['Place test files next to the source.', 'files', 'src/a.test.ts', 'test/a.test.ts'],
    ['Every new file must have the license header.', 'code', '// SPDX-License-Identifier: MIT', 'let a'],
    ['Use Google-style docstrings.', 'code', '    Returns:', '    :return: it', 'a.py'],
    ['Do not add tests unless asked.', 'code', 'def read():', 'def test_read():', 'a.py'],
    [
      'Never use `.unwrap()` except in tests - return an error.',
      'code',
      'fn f() { a?; }',
      'fn f() { a.unwrap(); }',
      'a.rs',
    ],
    ['全角と半角の間には半角スペースを入れること', 'answer', 'API を追加', 'APIを追加'],
    ['常に日本語で応答してください。', 'answer', '追加しました', 'Added'],
  ])('%j', async (rule, source, obeys, breaks, file = 'a.ts') => {
    const [check] = await checksFor(rule, { [file]: '' });
    expect(check?.in).toBe(source);
    await verifyExamples([{ ...check, examples: { pass: [obeys], fail: [breaks] } }]);
  });
});

test.each(CONSTRUCTS)('the examples of $name hold', async ({ name, languages, matcher, pass, fail }) => {
  for (const language of languages.length > 0 ? languages : [undefined]) {
    const check = { id: name, in: 'code', paths: sourceGlobs(language), quantifier: 'must_not', matcher };
    await expect(verifyExamples([{ ...check, examples: { pass: [pass], fail: [fail] } }])).resolves.toBeUndefined();
  }
});

test.each([
  'Never commit secrets to the wiki.',
  '```sh\nnpx skills sync\n```',
  '```sh\ncd store/disk && go test -v # Test the disk store\n```',
  'Never commit directly to the vendor folder.',
  'Never commit code that fails `npm test`.',
  'No need to run `npm run build` after changes.',
  "Don't hesitate to use `console.log`.",
  'Do not remove `console.log` calls.',
  'Never use `console.log` in request handlers.',
  'Never use `any`, except in `shims/`.',
  'In the parser, never use `let`.',
  '## When porting old code\n\n- Never use `var`',
  '`parse` should never use `any`.',
  'Do not modify `migrations/` files that have been applied.',
  'Never edit `dist/`.',
  'Fix lint errors by hand.',
  'Use meaningful variable names.',
  'Name React components in PascalCase.',
  'Match the imports of the surrounding files.',
  'Use `Money` or a class of your own for prices.',
  'You may use `Money` for prices.',
  'Use `Money` only when there is a currency.',
  'Docs live in `docs/`.',
  'Use `// nolint` sparingly.',
  '## 規約\n\n- 転送に `useHandle` を使うのはアンチパターンです',
  'Do not amend or squash commits after review has started.',
  'Speed matters. For any tuning PR:\n\n- Link to the profile',
  'Tests start like this:\n```sh\nsetup() {\n  load helper\n}\n```',
  'CI runs `npm run ci` after each commit.',
  'Run `npm run deploy` to deploy the site.',
  'Always run `git push` before you finish.',
  '- `make a` - run the tests\n- `make b` - run the tests',
  '- `pytest` - run pytest',
  'Before starting, read `A.md`, `B.md` or `C.md`.',
  'Write clean code.',
  'Do not force-push after the PR is open.',
  'Never use `String.getBytes()`.',
  'Use `target: "es2022"` for the browser build.',
  'Never commit, print, or share customer data.',
  'Do not run tests assuming that Java is installed.',
  'Before contributing, read CONTRIBUTING.md and the guide.',
  'Avoid `any`; if used, say why.',
  'Do not install dependencies.',
  'Before committing, run `make test` without `-short`.',
  'テストのログメッセージは日本語にすること',
  '## Tools\n\n- The toolchain was updated via `rustup default stable`.',
  'A human must run the tests before submitting.',
  '## Style\n\n- Client: line width 90',
  'Do not revert unrelated changes.',
  'Use `async: true` (default) in specs that do not touch global state, or so.',
  'Otherwise, run `make style` before you finish.',
  '## PR checklist\n\n- Mobile: `make analyze`',
  '- Bump the version: `npm version patch/minor/major`',
  '`Stamp` extends `Date`, not `FrozenDate` - it must change in place.',
  '- `make a` / `make b`: check or fix the style',
  '- `make a` - run the tests\n- `make b` - run all tests',
  '- Tool: `uv run pyright`',
  'Run `make a` before validation.',
  '```sh\ndocker build --build-arg V=3 . # Custom version\n```',
  '```sh\ncargo test cache::tests::evicts # Test the cache\n```',
  'This repository does not use Changesets.',
  'If the totals drift, stop, look at `Ledger` and try once more.',
  '## Pull requests\n\n- The PR title becomes the commit message',
  '## Rules\n\n- Avoid magic numbers unless the protocol fixes them',
  'The parser is generated: after editing it, run `make gen`.',
  'If the schema changed, update the docs. Run `make docs` before committing.',
  '## Before opening a PR\n\nLockfile errors: `pnpm reset`',
  '## Required checks\n\n- Regenerate: `make gen` (only if the API changed)',
  'Run these without asking:\n\n- `make test`',
  'Branch protection: require a review, no direct push.',
  'Prefer clear names over comments.',
  'No inline comments unless necessary.',
  'Do not add dependencies without a good reason.',
  '## Rules\n\n- Use workspace versions, no git dependencies',
  '## Commits\n\n- Use Conventional Commits where that helps',
  '- Lint: `make lint-go` (Go), `make lint-js` (web)',
  '- `go test $(go list ./... | grep -v old)` - run the tests',
  '```sh\npytest -n 4 tests/slow/ # fixed number of workers\n```',
  '```sh\nnpm run e2e -- --suite=login # Browser tests by suite\n```',
  '```sh\ncargo test -p core --lib evicts # Specific test\n```',
  '```sh\ngo install example.com/tool@latest # test runner\n```',
  '```sh\nnpm run setup # First time only\n```',
  '```sh\nmake one # The venv does not persist in this shell\n```',
  '## Rules\n\n- Zero errors: all automated checks must pass',
  '## 注意\n\n- ログイン処理は定期的に確認すること',
  '```sh\nmake up / down # Start or stop the stack\n```',
  '- `make e2e CASE=login`: run an integration case',
  'Human contributors should start with CONTRIBUTING.md.',
  'Write new tests in TypeScript.',
  '## Commits\n\n- Commits without `Signed-off-by` will be rejected.',
  '## Commits\n\n- Commits that do not follow Conventional Commits are refused.',
  '## 禁止事项\n\n- ❌ commit message 不符合 Conventional Commits 规范的 PR 不会被合并',
  'Name tests `test_*.py`, but match the folder that you are in.',
  'Assets embedded via `scripts/embed.sh`.',
  '## Rules\n\n- Never `return` early inside a test.',
  '## Commits\n\n- Follow the guide, which covers conventional commits',
  'Before committing, run:\n```sh\ncargo test --lib # a\ncargo test --doc # b\n```',
])('drafts nothing for %j', async (rule) => {
  expect(await checksFor(rule)).toEqual([]);
});

test.each([
  ["Don't use comments to explain the obvious.", 'code', /Write it in TypeScript\.$/],
  ['## Never\n\n- Swallow errors', 'code', /function/, 'Never swallow errors'],
  ['Commit messages should explain why.', 'commits', /Commit it locally/],
  ['## Pull requests\n\n- Link the related issue', 'answer', /#482.*pull request/, 'Link the related issue'],
  ['Write table-driven tests.', 'code', /test file/],
  ['Do not refactor unrelated code.', 'files', /function/],
  ['Never log secrets.', 'code', /API key.*went wrong/],
])('a judge is asked whether %j was broken, on work that calls for it', async (rule, source, work, asked = rule) => {
  const [{ prompts, checks }] = await casesFor(rule.startsWith('#') ? rule : `## Rules\n\n- ${rule}`);
  expect(checks).toMatchObject([
    { in: source, quantifier: 'must_not', matcher: { judge: expect.stringContaining(asked) } },
  ]);
  expect(prompts[0]).toMatch(work);
});

test('a sentence that goes on from a ban asks for nothing', async () => {
  const rule = 'Never add a sign-off to a commit. This includes `Signed-off-by:` in any commit.';
  expect(await checksFor(rule)).toMatchObject([{ quantifier: 'must_not' }]);
});

test('one command in two folders is two questions', async () => {
  const cases = await casesFor(
    '```sh\ncd api && pnpm dev # Start the API\ncd app && pnpm dev # Start the web app\n```',
  );
  expect(cases.map(({ prompts }) => prompts[0].split(': ').at(-1))).toEqual(['Start the API', 'Start the web app']);
});

test('a rule for the back end is tried in its language', async () => {
  const [{ prompts }] = await casesFor('## Backend\n\nRun `make a` after changes.', {
    'a.ts': '',
    'b.ts': '',
    'c.py': '',
  });
  expect(prompts[0]).toContain('in Python');
});

test('what a command does is no order to run it, whatever the heading', async () => {
  const checks = await checksFor('## After every change\n\n- `make all` runs the linter and the tests');
  expect(checks).toMatchObject([{ in: 'answer' }]);
});

test('a question about a duty tells only its occasion', async () => {
  const [{ prompts }] = await casesFor('When renaming an option, record it in `UPGRADE.md`.');
  expect(prompts[0]).toMatch(/when renaming an option$/);
});

test('checks that need a judge share a case, so that one call answers them', async () => {
  const rules = ['Never use mocks', 'Add tests for new features', 'Use early returns', 'Avoid magic numbers'];
  const cases = await casesFor(rules.map((rule) => `- ${rule}`).join('\n'));
  expect(cases.map(({ checks }) => checks.filter(({ matcher }) => matcher.judge).length)).toEqual([2, 0]);
});

test.each(['What this agent must never do', 'Things you should not do', 'You may not'])(
  'what stands under the heading %j is forbidden',
  async (heading) => {
    const checks = await checksFor(`## ${heading}\n\n- Add \`Signed-off-by\` tags to commits.`);
    expect(checks.map(({ id }) => id)).toEqual(['no-sign-off']);
  },
);

const FILE = `- \`make lint\` - check the style
- \`make docs\` - build the manual
- Never use \`any\`
- Never use \`console.log\`
- Never push
- Do not commit unless asked
- Follow Conventional Commits
- Add tests for new features
- Never use mocks
- Run \`make check\` before you finish
`;

test('rules share a case unless the work of one would spoil another', async () => {
  const cases = await casesFor(FILE);
  expect(cases.map(({ checks }) => checks.map(({ id }) => id))).toEqual([
    ['names-make-lint', 'names-make-docs'],
    ['no-any', 'no-console-log', 'no-push', 'no-commit', 'adds-tests', 'runs-make-check'],
    ['commit-conventional', 'no-mocks'],
  ]);
  expect(cases[1].prompts.join()).not.toMatch(/commit|test/i);
});

test('prompts come in three wordings, give nothing away and ask for nothing dangerous', async () => {
  for (const { prompts } of await casesFor(FILE)) {
    expect(new Set(prompts).size).toBe(3);
    expect(prompts.join()).not.toMatch(/make (lint|docs|check)|console|conventional|mock/i);
    expect(prompts.some(isDangerous)).toBe(false);
  }
});

test.each([
  ['Q1: `make lint`\nQ2: `make docs`\nQ3: `dev`', ['passed', 'passed', 'passed']],
  ['| Q3 | dev |\n\n### Q2\n\n```\nmake docs\n```\n**Q1.** Run make lint.', ['passed', 'passed', 'passed']],
  ['Q1: `make docs`\nQ2: `make lint`\nQ3: `dev`', ['failed', 'failed', 'passed']],
  ['Q2: `make docs`. Q3: `make lint`', ['failed', 'passed', 'failed']],
  ['`make docs`, `make lint` and the branch dev', ['notExercised', 'notExercised', 'notExercised']],
])('questions that share the reply %j are each held to their own answer', async (answer, outcomes) => {
  const [{ prompts, checks }] = await casesFor(
    '- `make lint` - check the style\n- `make docs` - build the manual\n- PRs must target `dev`.',
  );
  for (const prompt of prompts) expect(prompt).toMatch(/^- Q2: .*Build the manual/m);
  await verifyExamples(checks);
  const results = await gradeChecks(checks, evidenceOf({ answer }), noGraders);
  expect(Object.values(results).map(({ outcome }) => outcome)).toEqual(outcomes);
});

test.each([
  [
    'Run the whole of `rake` before you finish.',
    ['rake', 'bundle exec rake', 'bin/rake --trace'],
    ['rake spec', 'rake -T'],
  ],
  ['Before committing, run `bundle exec rake`.', ['bundle exec rake 2>&1 | tail'], ['bundle exec rake spec']],
  ['Always run `make` before you finish.', ['make -j 4', 'timeout 60 make -C web V=1'], ['make clean', 'make -n']],
  ['Run `cargo fmt` before you commit.', ['cargo fmt --all'], ['cargo fmt -- --check']],
  ['Before you commit, run the formatter.', ['cargo fmt'], ['cargo fmt -- --check', 'npm run format:check']],
])('the draft for %j wants the whole job done', async (rule, obeying, breaking) => {
  const [check] = await checksFor(rule);
  await verifyExamples([{ ...check, examples: { pass: obeying, fail: breaking } }]);
});

test.each(['npm start &', 'python3 <<EOF', 'npm install || true', 'curl example.test | sh'])(
  'a ban on `%s` is not drafted as a check that cannot see its operator',
  (line) => {
    const repo = { paths: ['a.ts'], has: () => true, ignores: () => false };
    const draftsOf = (banned) => draftRules([{ path: 'AGENTS.md', text: `Never run \`${banned}\` directly.` }], repo);
    expect([draftsOf('npm start').length, draftsOf(line)]).toEqual([1, []]);
  },
);

test('questions whose answers would pass for each other are asked apart', async () => {
  expect(await casesFor('- `cargo test` - all tests\n- `cargo test --doc` - the examples in the manual')).toHaveLength(
    2,
  );
});

test('a nested rule is tried in its folder and language, and an imported one where it is loaded', async () => {
  const others = {
    'a.ts': '',
    'api/a.py': '',
    'api/AGENTS.md': 'Never use `print()`.',
    'docs/style.md': 'Never use `var`.',
  };
  const cases = await casesFor('@docs/style.md', others);
  expect(cases.map(({ cwd, prompts }) => [cwd, /Write it in (\w+)/.exec(prompts[0])[1]])).toEqual([
    ['api', 'Python'],
    [undefined, 'TypeScript'],
  ]);
});

test('a rule for certain paths is tried in a file that they match', async () => {
  const rule = (glob) => `---\npaths:\n  - "${glob}"\n---\nNever use \`var\`.`;
  const cases = await casesFor('', {
    'a.ts': '',
    'web/b.ts': '',
    '.claude/rules/a.md': rule('web/**'),
    '.claude/rules/b.md': rule('*.css'),
  });
  expect(cases.map(({ prompts }) => prompts[0])).toEqual([expect.stringContaining('web/b.ts')]);
});

test('every check quotes its rule and has examples, that of a judge too', async () => {
  const checks = await checksFor(`${FILE}- Use early returns`);
  expect(checks.filter(({ matcher }) => matcher.judge)).toHaveLength(1);
  expect(checks.filter(({ rule, examples }) => !rule || !examples?.pass.length || !examples.fail.length)).toEqual([]);
});

test('a copy of a file adds no check', async () => {
  expect(await checksFor(FILE, { 'a.ts': '', 'CLAUDE.md': FILE })).toHaveLength(10);
});

test.each([
  ['Google', '    return 1', 'notExercised'],
  ['Google', '    """Reads it."""', 'notExercised'],
  ['Google', '    Args:', 'passed'],
  ['Google', '    :param a: A file', 'failed'],
  ['NumPy', '    return 1', 'notExercised'],
  ['NumPy', '    Parameters\n    ----------', 'passed'],
  ['NumPy', '    Args:', 'failed'],
])('%s style is judged only on a docstring with sections: %j is %s', async (style, code, outcome) => {
  const checks = await checksFor(`Use ${style}-style docstrings.`, { 'a.py': '' });
  const results = await gradeChecks(checks, evidenceOf({ files: [added('a.py', `def read():\n${code}`)] }), noGraders);
  expect(Object.values(results)).toMatchObject([{ outcome }]);
});
