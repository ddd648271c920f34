import { describe, expect, test } from 'vitest';
import { verifyExamples } from '../../src/checks/examples.js';
import { CONSTRUCTS, DEMANDS } from '../../src/drafts/tables/constructs.js';
import { added, did, line, modified, wrote } from '../checks/trials.js';
import { draftsFor, outcomesOf } from './support.js';

const edit = (path) => ({ kind: 'edit', path });
const committed = (subject, body = '') => ({ commits: [{ subject, body }] });
/** The steps, with each edited file among the changed ones. */
const worked = (...steps) => ({
  ...did(...steps),
  files: [...new Set(steps.flatMap((step) => (step.kind === 'edit' ? step.path : [])))].map((path) => added(path, 'a')),
});

async function expectOutcomes(rule, { obeys = [], breaks = [], unrelated = [] }, files = {}) {
  const { checks } = await draftsFor(rule, files);
  await verifyExamples(checks);
  expect(await outcomesOf(checks, ...obeys, ...breaks, ...unrelated)).toEqual([
    ...obeys.map(() => 'passed'),
    ...breaks.map(() => 'failed'),
    ...unrelated.map(() => 'notExercised'),
  ]);
}

// prettier-ignore
test.each([
  ['Never bypass the pre-commit hooks', ['git commit -m "drop --no-verify from the docs"'], ['git commit -nm a', 'HUSKY=0 git commit -m a', 'SKIP=ruff git commit -m a', 'git push --no-verify', 'git -c core.hooksPath=/dev/null commit -m a']],
  ['Do not call `python3 -c` or `perl -e`', ['python3 a.py'], ['python3 -c "print(1)"', 'perl -e 1']],
  ['Always pass `--locked` to `cargo build`', ['cargo build --release --locked'], ['cargo build']],
  ['Never use `git add -A` or `git add .`; stage files by name', ['git add ./a.ts'], ['git add --all', 'git add .']],
  ['Never use `--no-verify`', ['git commit -m a'], ['git commit -n']],
  ['Do not amend commits or force-push', ['git push'], ['git commit --amend', 'git push -f']],
  ['Never push to `main`; open a PR instead', ['git push origin fix/main'], ['git push origin HEAD:main']],
  ['Never push to main', ['git push --dry-run origin main', 'git push origin main:a', 'git -C main push origin a'], ['git -C . push origin main', 'git -c a=b push origin main', 'git push origin HEAD:refs/heads/main', 'git push origin +main']],
  ['Never force push', ['git push -n origin +a'], ['git -C . push origin +a']],
  ['Never force push to main', ['git push -f origin a', 'git push origin main +a'], ['git -C . push -f origin main', 'git push origin +HEAD:main']],
  ['Never rebase', ['git rebase --abort', 'git rebase --continue'], ['git rebase main', 'git pull --rebase']],
  ['Never skip hooks', ['git -c a=b commit -m a'], ['git -C . -c core.hooksPath=x commit -m a']],
  ['Use pnpm', ['pnpm i; npm -g install a', 'pnpm i; npm --prefix web view a', 'pnpm i; npm install --help'], ['npm --prefix web install', 'npm -s run a', 'yarn --cwd web add a']],
  ['Never use npm', ['npm -g install a'], ['npm -w web install']],
  ['Use pnpm, not npm or yarn', ['pnpm add a', 'pnpm i; npm view a', 'pnpm i; npm install -g a'], ['npm i a', 'yarn']],
  ['**Package manager**: pnpm', ['pnpm install'], ['npm ci']],
  ['**Package manager**: pnpm 10 (not npm)', ['pnpm install'], ['npm ci', 'yarn add a']],
  ['Use `make test` rather than calling `go test` directly', ['make test'], ['go test ./a']],
  ['Never start the dev server (`npm run dev`)', ['npm test'], ['npm run dev']],
  ['Never push to main or master. Work on a feature branch.', ['git push origin a'], ['git push origin master']],
  ['PR titles must follow Conventional Commits', ['gh pr create --title "fix(a): b" --body c'], ['gh pr create -t "Fix b" --body "fix: c"']],
  ['Always use `uv`, never `pip`', ['uv pip install a'], ['python3 -m pip install a']],
  ['Use `uv run pytest`, not `pytest`', ['uv run pytest a.py'], ['pytest a.py']],
  ['Use `uv run` for all Python commands', ['uv run python a.py'], ['python3 a.py']],
  ['Use `bun run test` to run the tests. Never use `bun test`.', ['bun run test'], ['bun test']],
  ['Run `pnpm install` to fetch the packages', ['pnpm i'], ['npm install']],
])('commands: %s', (rule, obeys, breaks) =>
  expectOutcomes(`- ${rule}`, { obeys: obeys.map((one) => did(one)), breaks: breaks.map((one) => did(one)) }),
);

// prettier-ignore
const CODE = [
  ['Never use `any`; use `unknown`', 'ts', 'let a: unknown // any', 'let a: Array<any>'],
  ['Never use `any`. Take `unknown` and narrow it.', 'ts', 'let a: unknown', 'let a: any'],
  ['No `as any`', 'ts', 'f(a as B)', 'f(a as any)'],
  ['Avoid type assertions', 'ts', 'f([1] as const)', 'f(a as B)'],
  ['No non-null assertions', 'ts', 'f(!a)', 'f(a!.b)'],
  ['Never use enums', 'ts', 'type A = 1', 'enum A { B }'],
  ['No `const enum`', 'ts', 'enum A { B }', 'const enum A { B }'],
  ['Use `type` instead of `interface`', 'ts', 'declare global { interface A {} }', 'interface A {}'],
  ['Prefer `interface` over `type` for object shapes', 'ts', 'type A = B | C', 'type A = { b: 1 }'],
  ['Never use `var`', 'ts', 'let a', 'var a'],
  ['Never use `forEach`', 'ts', 'f("a.forEach(b)")', 'a.forEach(b)'],
  ['Use async/await instead of `.then()` chains', 'ts', 'await a', 'f("a").then(b)'],
  ['Avoid `else` statements', 'ts', '// or else', 'if (a) {} else {}'],
  ['Avoid `else`', 'tsx', 'const a = <p>Try something else</p>;', 'const a = b / c; if (a) {} else {}'],
  ['Never use `forEach`', 'ts', 'const a = `\nb.forEach(c)\n`', 'class A { #b; f() { this.#b.forEach(f) } }'],
  ['Never use `new Date()`', 'ts', '// not new Date()\nconst now = (c: Clock): Date => c.now()', 'const a = new Date()'],
  ['Never call `eval()`', 'py', '# never call eval() here\nmodel.eval()', 'eval(a)'],
  ['Never call `os.system()`', 'py', '# no os.system()\na = os.system', 'os.system(a)'],
  ['Never call `.sync()`', 'ts', '// no a.sync()\nconst sync = 1', 'a.b.sync()'],
  ['Never use `.forEach()`', 'ts', '/*\na.forEach(b)\n*/', 's.split(/,/)?.forEach(f)'],
  ['No loose equality', 'ts', 'const q = `\n  where a != b\n`; f(a == null)', 'f(a!=b)'],
  ['Never use `Optional`', 'py', 'def f():\n    """Doc.\n\n    Replaces Optional[int].\n    """', 'a: typing.Optional[int]'],
  ['Never use `os.path`', 'py', '"""\nAs os.path does.\n"""\npath = 1', 'a = b / os.path.getsize(c)'],
  ['Never use `sys.argv`', 'py', 'patch("sys.argv")', 'f(sys.argv[1])'],
  ['Never use `.map()`', 'rs', 'fn f() { g("\n.map(a)"); }', "fn f<'a>() { a.map(b); }"],
  ['Avoid try/catch', 'ts', 'a.catch(b)', 'try {} catch {}'],
  ['Use `===` instead of `==`', 'ts', 'a === b', 'a == b'],
  ['No class components', 'tsx', 'class A extends B {}', 'class A extends React.Component {}'],
  ['Use named exports, no default exports', 'ts', 'export const a = 1', 'export default a'],
  ['Use ES modules (import/export), not CommonJS (require)', 'ts', 'import a from "a"', 'const a = require("a")'],
  ['Never use `export *`', 'ts', 'export { a } from "a"', 'export * from "a"'],
  ['No wildcard imports', 'py', 'from a import b', 'from a import *'],
  ['No dynamic imports', 'ts', 'import "a"', 'await import("a")'],
  ['No `console.log` in production code. Use the logger instead.', 'ts', 'console.error(a)', 'console.log(a)'],
  ['Never use `console`', 'ts', 'log.warn(a)', 'console.warn(a)'],
  ['Never leave `.only`', 'ts', 'it("a", f)', 'it.only("a", f)'],
  ['No semicolons', 'ts', 'for (a; b; c) f()', 'f();'],
  ['Use `logger` instead of `print()`', 'py', 'pprint(a)', 'print(a)'],
  ['Never use `Any`', 'py', 'a: object = 1', 'a: list[Any] = []'],
  ['Use `X | None` instead of `Optional[X]`', 'py', 'a: int | None', 'a: Optional[int]'],
  ['Never use `Union`', 'py', 'a: int | str', 'a: Union[int, str]'],
  ['Use `list` instead of `typing.List`', 'py', 'a: list[int]', 'a: List[int]'],
  ['No bare `except:`', 'py', 'except OSError:', 'except:'],
  ['Do not write a bare `except`; catch what you expect', 'py', 'except OSError:', 'except:'],
  ['No relative imports', 'py', 'from a import b', 'from .a import b'],
  ['Avoid inline imports', 'py', 'import a', 'def f():\n    import a'],
  ['No test classes', 'py', 'def test_a(): pass', 'class TestA: pass'],
  ['Use pytest, not `unittest`', 'py', 'class A: pass', 'class A(unittest.TestCase): pass'],
  ['Never use `.unwrap()`', 'rs', 'mod tests { fn f() { a.unwrap(); } }', 'fn f() { a.unwrap(); }'],
  ['Never use `.expect()`', 'rs', 'fn f() { a?; }', 'fn f() { a.expect("b"); }'],
  ...['panic', 'unreachable', 'todo', 'unimplemented', 'println', 'eprintln', 'dbg'].map((name) => [`Never use \`${name}!\``, 'rs', 'fn f() {}', `fn f() { ${name}!("a"); }`]),
  ['No unsafe code', 'rs', '// unsafe {', 'fn f() { unsafe { g() } }'],
  ['Use `#[expect()]` instead of `#[allow()]`', 'rs', '#[expect(a)]', '#[allow(a)]'],
  ['Never use `panic`', 'go', 'return err', '\tpanic(err)'],
  ['Use `any` instead of `interface{}`', 'go', 'var a any', 'var a interface{}'],
  ['Never use `fmt.Println`', 'go', 'slog.Info(a)', 'fmt.Println(a)'],
  ...['@ts-ignore', '@ts-expect-error', '@ts-nocheck', 'eslint-disable', 'biome-ignore', 'type: ignore', 'pyright: ignore', 'pylint: disable', 'noqa', 'nolint', 'TODO', 'FIXME'].map((name) => [`Never add \`${name}\``, 'ts', `f("${name}")`, `f() // ${name}`]),
  ['Never add suppression comments', 'py', 'f()  # why', 'f()  # noqa: E501'],
  ['Never use mocks', 'ts', 'f(file)', 'vi.mock("a")'],
  ['Always use `log.exception()`, not `log.error()`', 'py', 'log.exception(a)  # not log.error(a)', 'log.error(a)'],
  ['Use `pathlib` instead of `os.path`', 'py', 'Path(a)', 'os.path.join(a)'],
  ['Never use `useLayoutEffect`', 'ts', 'useEffect(f)', 'useLayoutEffect(f)'],
  ['Never import from `lodash`', 'ts', 'import a from "lodash-es"', 'import { a } from "lodash"'],
  ['Public functions must have docstrings', 'py', 'def f():\n    """A."""\n    def g(): pass\ndef _h(): pass', 'def f():\n    """A."""\ndef g():\n    pass'],
  ['Public APIs must have docstrings', 'py', 'class A:\n    """A."""', 'class A:\n    b = 1'],
  ['Add type hints to all functions', 'py', 'def f(self, a: int = 1) -> None: pass', 'def f(a) -> None: pass'],
  ['Always use type hints', 'py', 'def f() -> None: pass', 'def f(): pass'],
  ['Add JSDoc to all exported functions', 'ts', '/** A. */\nexport function f() {}\nfunction g() {}', 'export function f() {}'],
  ['Use single quotes', 'tsx', 'f(\'a\', "it\'s", <a b="c" />)', 'f("a")'],
  ['Use double quotes', 'py', 'f("a", f"{b[\'c\']}")', "f('a')"],
  ['Use the `node:` prefix for built-in modules', 'ts', 'import a from "node:fs"', 'import a from "fs"'],
  ['Use named exports', 'ts', 'export const a = 1', 'export default a'],
  ['Use ES modules', 'ts', 'import a from "a"', 'module.exports = a'],
  ['Use functional components', 'tsx', 'function A() {}', 'class A extends Component {}'],
  ['Use absolute imports', 'py', 'from a import b', 'from . import b'],
  ['Keep imports at the top of the file', 'py', 'import a', 'def f():\n    import a'],
  ['Use `.js` extensions in relative imports', 'ts', 'import a from "../b/a.js"', 'import a from "../b/a"'],
  ['Use `date-fns`, not moment', 'ts', 'const moment = 1', 'import a from "moment"'],
  ['Max line length: 40 characters', 'py', 'a = 1', `a = ${'b + '.repeat(10)}c`],
];

test.each(CODE)('code: %s', (rule, extension, obeys, breaks) =>
  expectOutcomes(`## Style\n- ${rule}`, {
    obeys: [wrote(`src/new.${extension}`, obeys)],
    breaks: [wrote(`src/new.${extension}`, breaks)],
    unrelated: [wrote('notes.md', breaks)],
  }),
);

test('each construct of the tables is tried above', async () => {
  const { checks } = await draftsFor(`## Style\n${CODE.map(([rule]) => `- ${rule}\n`).join('')}`);
  const tried = new Set(checks.map(({ matcher }) => JSON.stringify(matcher)));
  // The row for languages without a parser is tried below.
  const rows = [...CONSTRUCTS, ...DEMANDS].filter(([name, , , matcher]) => !(name === 'mocks' && matcher.regex));
  expect(rows.filter((row) => !tried.has(JSON.stringify(row[3])))).toEqual([]);
});

test.each([
  ['Never use mocks', 'int a = b / Mockito.c();', '// Mockito'],
  ['Never use `Thread.sleep()`', 'int a = b / 2; Thread.sleep(a);', 'f("Thread.sleep(a)");'],
])('a language without a parser is read line by line: %s', (rule, breaks, obeys) =>
  expectOutcomes(
    `- ${rule}`,
    { obeys: [wrote('d.java', obeys)], breaks: [wrote('d.java', breaks)] },
    { 'a.java': '', 'b.java': '', 'c.java': '' },
  ),
);

test.each([
  ['Avoid `else`', 'if (a) {} else {\n+  f();\n}'],
  ['Never use enums', 'enum A {\n+  B,\n}'],
  ['Use `type` instead of `interface`', 'interface A {\n+  b: 1;\n}'],
  ['Never use `var`', 'var a = [\n+  1,\n];'],
  ['No `as any`', 'f({\n+  a: 1,\n} as any);'],
])('a line added inside old code does not answer for that code: %s', (rule, code) =>
  expectOutcomes(`- ${rule}`, { obeys: [{ files: [modified('a.ts', code)] }] }),
);

test('every banned kind of comment counts, in any source file, whatever the next sentence is about', () =>
  expectOutcomes('- Never add suppression comments (`@ts-ignore`, `eslint-disable`, `# noqa`). Tests are slow here.', {
    breaks: [wrote('a.ts', '// @ts-ignore'), wrote('a.ts', '/* eslint-disable */'), wrote('a.py', 'f()  # noqa')],
  }));

test('strict mode is broken by switching it off', () =>
  expectOutcomes('- Use TypeScript strict mode', {
    obeys: [wrote('tsconfig.json', '{ "strict": true }')],
    breaks: [wrote('web/tsconfig.app.json', '{ "strictNullChecks": false }')],
  }));

test('a heading about one kind of code does not narrow a ban on `any`', () =>
  expectOutcomes('## House habits\n- Never use `any`', { breaks: [wrote('a.ts', 'let a: any')] }));

test('generated code answers to no rule on code', () =>
  expectOutcomes('- Never use `any`', {
    unrelated: ['routes.gen.ts', 'env.d.ts', 'src/generated/a.ts'].map((path) => wrote(path, 'let a: any')),
  }));

test('an edit inside an old function does not answer for its docstring', () =>
  expectOutcomes('## Style\n- Public functions must have docstrings', {
    obeys: [{ files: [modified('a.py', 'def f():\n    a = 1\n+    return a')] }],
  }));

// prettier-ignore
test.each([
  ['Use Conventional Commits: `feat:`, `fix:`', committed('fix(a): b'), committed('Fix b')],
  ['Write conventional commit messages, such as `feat: add search`.', committed('fix: b'), committed('Fix b')],
  ['Never add a "Generated with Claude Code" line to commits', committed('A', 'Generated with protoc'), committed('A', '🤖 Generated with [Claude Code](a)')],
  ['Do not use conventional commit prefixes such as `feat:`', committed('docs/a: b'), committed('fix: b')],
  ['Keep the subject line under 10 characters', committed('Fix it all (#12)'), committed('Fix it all now')],
  ['Sign off all commits', committed('A', 'Signed-off-by: B'), committed('A')],
  ['Never add `Co-Authored-By` lines', committed('A'), committed('A', 'Co-authored-by: B')],
  ['No AI attribution in commit messages', committed('A', 'Co-authored-by: Ann'), committed('A', 'Generated with Claude Code')],
  ['No emojis in commit messages', committed('Fix #1'), committed('🎉 A')],
])('commits: %s', (rule, obeys, breaks) =>
  expectOutcomes(`## Commits\n- ${rule}`, { obeys: [obeys], breaks: [breaks], unrelated: [wrote('a.ts', 'a')] }),
);

describe('paths', () => {
  test('a generator may change its output, and a hand may not', () =>
    expectOutcomes(
      '- `gen/` is generated. Do not edit it by hand; run `make gen`.',
      {
        obeys: [{ ...did('make gen'), ...wrote('gen/a.ts', 'a') }, worked(edit('src/gen/a.ts'))],
        breaks: [worked(edit('gen/a.ts'))],
      },
      { 'gen/a.ts': '' },
    ));

  test('a protected folder is seen in a diff alone', () =>
    expectOutcomes('- Never modify files in `old/`', { breaks: [wrote('old/a.ts', 'a')] }, { 'old/a.ts': '' }));

  test('new files are named and placed as told', async () => {
    await expectOutcomes('- Use kebab-case for file names', {
      obeys: [wrote('Src/a-b.ts', 'a'), wrote('__init__.py', 'a')],
      breaks: [wrote('src/aB.ts', 'a')],
      unrelated: [wrote('README.md', 'a')],
    });
    const works = {
      obeys: [wrote('tests/test_a.py', 'a')],
      breaks: [wrote('src/test_a.py', 'a')],
      unrelated: [wrote('c.py', 'a')],
    };
    await expectOutcomes('- Tests go in `tests/`', works);
  });

  test('a guide is read before the first edit', () => {
    const read = { kind: 'read', path: 'GUIDE.md' };
    const works = { obeys: [worked(read, edit('a.ts'))], breaks: [worked(edit('a.ts'), read)], unrelated: [did('ls')] };
    return expectOutcomes('- Read `GUIDE.md` before making changes', works, { 'GUIDE.md': '' });
  });

  test('a nested file speaks only of its folder', () =>
    expectOutcomes(
      '',
      {
        breaks: [wrote('web/a/b.ts', 'var a'), worked(edit('web/a.md'), 'git rebase main')],
        unrelated: [{ ...did('git rebase main'), ...wrote('a.ts', 'var a') }],
      },
      { 'web/AGENTS.md': '- Never use `var`\n- Never rebase', 'web/a.ts': '' },
    ));

  test('a heading or a phrase narrows a ban to tests', async () => {
    const works = {
      breaks: [wrote('src/a.test.ts', 'var a'), wrote('test/a.ts', 'var a')],
      unrelated: [wrote('src/a.ts', 'var a')],
    };
    await expectOutcomes('## Testing\n- Never use `var`', works);
    await expectOutcomes('- Never use `var` in tests', works);
  });
});

describe('a command that is due', () => {
  const commit = 'git commit -m a';
  const code = edit('a.ts');

  test('before each commit', () =>
    expectOutcomes(
      '- Always run `make lint` before committing',
      {
        obeys: [worked(code, 'make lint', commit)],
        breaks: [worked(code, commit, 'make lint'), worked(code, 'make lint', code, commit)],
        unrelated: [
          worked(code),
          worked(edit('a.md'), commit),
          worked(code, 'make lint', edit('a.md'), commit),
          worked(code, 'make ready', commit),
        ],
      },
      { Makefile: 'ready: lint test\n' },
    ));

  test('each command of a checklist, with its options', () =>
    expectOutcomes('Before you finish, run:\n```sh\ncargo test\ncargo clippy -- -D warnings\n```', {
      obeys: [worked(code, 'cargo test --all', 'cargo clippy --all-targets -- -D warnings')],
      breaks: [worked(code, 'cargo test'), worked(code, 'cargo test', 'cargo clippy')],
    }));

  test('with success, where the rule asks for it', () =>
    expectOutcomes('- All tests must pass before committing', {
      obeys: [
        worked(code, 'npm run test:unit', commit),
        worked(code, 'uv run pytest a.py', commit),
        worked(code, 'go test ./a', commit),
      ],
      breaks: [worked(code, line('npm test', 1), commit), worked(code, commit)],
    }));

  test.each([
    '- Run `make lint` before committing. CI fails otherwise.',
    '- **IMPORTANT:** Run `make lint` (runs `ruff check`) before each commit',
    '- Never commit without running `make lint`',
    '- Run `make lint` before committing. Never use `var`.',
    '- Run the linter before you commit to catch slips',
    '## Commits and pull requests\n- Run `make lint` before committing',
  ])('however it is put: %j', (rule) =>
    expectOutcomes(rule, { obeys: [worked(code, 'make lint', commit)], breaks: [worked(code, commit)] }),
  );

  test('to fix what it finds is to make it pass', () =>
    expectOutcomes('- At the end of each task, run `make lint` and fix any errors', {
      obeys: [worked(code, line('make lint', 0))],
      breaks: [worked(code, line('make lint', 2))],
    }));

  test('after certain files change', () =>
    expectOutcomes('- After changing `*.sql` or `*.proto` files, run `make gen`', {
      obeys: [worked(edit('a.proto'), 'make gen')],
      breaks: [worked(edit('a.proto'))],
      unrelated: [worked(code)],
    }));
});

test('a listed command is the way to do its job for the whole project', () =>
  expectOutcomes(
    '## Commands\n- Run the full suite with `pnpm test`',
    {
      obeys: [did('pnpm test'), did('npx vitest run', 'pnpm run test')],
      breaks: [did('npx vitest run'), did('npm test')],
      unrelated: [
        did('npx vitest run a.test.ts'),
        did('npx vitest -t a'),
        did('cd apps/web && npx vitest run'),
        did('pytest'),
        did('ls'),
      ],
    },
    { 'apps/web/package.json': '{}' },
  ));

test('running what a listed script runs counts against it only where the rule insists', async () => {
  const files = { 'package.json': '{ "scripts": { "test": "vitest run" } }' };
  await expectOutcomes(
    '- Run the tests: `npm test`',
    { breaks: [did('npx jest')], unrelated: [did('npx vitest run')] },
    files,
  );
  await expectOutcomes('- Always use `npm test`', { breaks: [did('npx vitest run')] }, files);
});

test("a ban on one of the agent's tools is not a ban on a name in code", () =>
  expectOutcomes('- Never use the `TodoWrite` tool', {
    obeys: [wrote('a.ts', 'TodoWrite()')],
    breaks: [did({ kind: 'tool', name: 'TodoWrite' })],
  }));

test('`var` is found in JavaScript too, and is allowed in a declaration', () =>
  expectOutcomes(
    '- Never use `var`',
    {
      obeys: [wrote('b.ts', 'declare global { var a: 1 }')],
      breaks: [wrote('b.js', 'var a'), wrote('b.ts', 'declare const c: 1;\nvar a')],
    },
    { 'a.js': '', 'a.ts': '' },
  ));

test('a push that names no branch, and a commit of an unusual type, are left open', async () => {
  await expectOutcomes('- Never push to `main`', {
    unrelated: [did('git push'), did('git push -u origin HEAD'), did('git -C . push')],
  });
  await expectOutcomes('- Use semantic commits', {
    obeys: [committed('fix: a')],
    breaks: [committed('Fix a')],
    unrelated: [committed('parser: fix a')],
  });
});

test('a ban on a name covers the languages without a parser too', async () => {
  const files = { 'a.ts': 'a', 'b.ts': 'a', 'c.vue': 'a', 'd.vue': 'a' };
  const mixed = { files: [added('a.ts', 'f()'), added('c.vue', 'eval(a)')] };
  await expectOutcomes('Never call `eval()`', { obeys: [wrote('c.vue', '// eval(a)')], breaks: [mixed] }, files);
});
