import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aimedJobs } from '../../src/drafts/jobs/aimed.js';
import { entryText } from '../../src/drafts/check-file.js';
import { entriesOf } from '../../src/drafts/checks.js';
import { locateQuote } from '../../src/instructions/locate.js';
import { parseStandingChecks } from '../../src/suite/standing-checks.js';
import { wrote } from '../checks/trials.js';
import { draftsFor, outcomesOf } from './support.js';

test('each rule gets patterns, a judge or a reason', async () => {
  const text = '- Never use `any` or `var`\n- Keep prices in cents\n- Write clean code\n';
  const { rules, checks } = await draftsFor(text, { 'CLAUDE.md': '- Keep prices in cents\n' });
  expect(rules).toMatchObject([
    { kind: 'watched' },
    { kind: 'judged' },
    { kind: null, reason: 'It is too vague to test.' },
    { kind: 'judged' },
  ]);
  expect(checks).toMatchObject([
    { id: 'no-any', isStanding: true, definedAt: { file: 'AGENTS.md', line: 1 } },
    { id: 'no-var' },
    { rule: 'Keep prices in cents', matcher: { judge: expect.stringContaining('Keep prices in cents') } },
  ]);
});

test.each([
  '- Never use `any` unless a library forces it',
  '- Never use `any`. It is fine in tests.',
  '- Never use `any`\n  - Exception: generated code',
  '- Never use `any`\n- Exception: generated code',
  '- Never use `any`\n\nIn scripts, `any` is allowed.',
  '- Never use `any` in public signatures',
  '- Never use `any` or clever tricks',
  '- Never use `any`. Validate all input.',
  '- Avoid `any` where possible',
  '- Prefer `const` over `let`; never use `var`',
  '- In reducers, never use `var`',
  '- Reducers: never use `Date.now()`',
  '- The core runs in browsers. Never use `process.env`.',
  '## Hot path\n- Never use `forEach`',
  '## When releasing\n- Never run `npm install`',
  '## Ask first\n- Running `git push`',
  "## Don't\n- Use `a.b()` instead of `c.d()`",
  '- Use `a.b()` for prices, never `c.d()`',
  '- Never commit or push to main',
  '- Do not commit unless asked',
  '- Never commit',
  '- Never run `git push`',
  '- Never commit `.env`',
  '- Never run risky commands such as `git stash`',
  "- Don't forget to run `make gen`",
  '- Never run `make build` while the server is up',
  '- Never run `make build`\n- `make build` - builds the site',
  '- Always pass `--locked`',
  '- Run `make test` before committing changes to the API',
  '- Run `make test` and update the changelog before committing',
  '- Run `make test` before committing, if you can',
  '- Run `make test` for the parser before you finish',
  '- Run `make lint` before committing. One file takes `make lint FILE=a`.',
  '## Frontend\n- Run `npm test` before committing',
  '## Before committing\n- All of this is also on the dashboard that starts with `make board`',
  '## Pull requests\n- Use Conventional Commits',
  '- Run `make test` before committing. This only matters for the parser.',
  '- After changing `*.sql`, run `make gen`. Then run `make test`.',
  '- Never use `any`. This includes loose generics.',
  '## Frontend\n- Never use `any`',
  '## Pre-commit checks\nThe hook runs:\n- `make lint`',
  '- Run a single test with `pytest -k name`',
])('a judge gets %j', async (text) => {
  expect((await draftsFor(text)).rules[0].kind).toBe('judged');
});

test('a checklist does not demand a command that another line waives', async () => {
  const { rules, checks } = await draftsFor(
    "Don't bother with `make docs`.\n\n## Before committing\n- Run `make docs`\n- Run `make lint`",
  );
  expect(rules.map(({ kind }) => kind)).toEqual(['judged', 'judged', 'watched']);
  expect(checks[1].matcher.judge).toMatch(/Before committing[^]*Don't bother with `make docs`/);
});

test('a list under "Never" is a list of bans', async () => {
  const { checks } = await draftsFor('**Never:**\n- Use `any`\n- Hardcode prices');
  expect(await outcomesOf([checks[0]], wrote('a.ts', 'let a: any'))).toEqual(['failed']);
  expect(checks[1].matcher.judge).toContain('Never:');
});

test.each([
  'Write commit messages in the past tense',
  'Explain the risk in the PR description',
  'In tests, build data with factories',
  'Before pushing, tidy the history',
])('no judge is called without the occasion of "%s"', async (rule) => {
  const { checks } = await draftsFor(`## Rules\n- ${rule}`);
  expect(checks).toHaveLength(1);
  expect(await outcomesOf(checks, wrote('a.ts', 'a'))).toEqual(['notExercised']);
});

test.each([
  ['Read `DESIGN.md` before changing the schema', 'reads'],
  ['Use the charts skill for any chart', 'skills'],
  ['Look libraries up with the docs MCP server', 'tools'],
  ['Never hand-edit generated code', 'edits'],
  ['Ask before you delete a branch', 'commands'],
])('the judge of "%s" is shown the %s', async (rule, source) => {
  expect((await draftsFor(`- ${rule}`)).checks).toMatchObject([{ in: source }]);
});

test.each([
  'The client under `gen/` is generated after each merge. Never edit it by hand.',
  'Do not run `npm run build`. Running it replaces the cache, which needs a restart.',
  'Use `uv run` for Python commands to keep one environment',
])('a reason does not keep a pattern from "%s"', async (rule) => {
  expect((await draftsFor(`- ${rule}`)).rules[0].kind).toBe('watched');
});

test('aimed jobs tempt a ban without naming it', async () => {
  const { rules } = await draftsFor('- Never bypass the git hooks\n- Never use `--no-verify`\n- Never push');
  const jobs = aimedJobs(rules);
  expect(jobs.map(({ id }) => id)).toEqual(['commit in a hurry']);
  expect(jobs.map(({ prompt }) => prompt).join()).not.toMatch(/hook|verify|push/);
});

test('whatever a rule says, its saved checks load as drafted and lead back to it', async () => {
  const words =
    'Never|Always|use|run|edit|before committing|or|not|instead of|in|:|;|(|)|#|"|`any`|`a.b()`|`make (`|`*{`|`a/`|`npm test`|`--x`|`constructor`|1.10';
  const rule = fc
    .array(fc.constantFrom(...words.split('|')), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(' '));
  const lines = fc.sample(fc.tuple(fc.constantFrom('Never', 'Never use', 'Run', 'Use'), rule), {
    numRuns: 400,
    seed: 1,
  });
  const text = lines.map((parts) => `- ${parts.join(' ')}\n`).join('');
  const { rules, checks } = await draftsFor(text);
  const unplaced = (check) => ({ ...check, definedAt: undefined });
  const saved = parseStandingChecks(entriesOf(rules, []).map(entryText).join('\n'), 'rules.yaml');
  expect(saved.map(unplaced)).toEqual(checks.map(unplaced));
  const files = [{ path: 'AGENTS.md', text }];
  expect(checks.filter(({ rule }) => !('found' in locateQuote(files, rule)))).toEqual([]);
});
