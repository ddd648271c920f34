import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { tempRepo } from '../support/repo.js';

const rulesIn = async (files) => JSON.parse((await cli(tempRepo(files), ['rules', '--json'])).stdout);
const check = (id, rule) => `- { id: ${id}, prompt: a, checks: [{ id: ${id}, rule: '${rule}', must: a }] }\n`;

test('lists the rules of nested and imported files, with their checks', async () => {
  const { rules, warnings } = await rulesIn({
    'AGENTS.md': '# Rules\n\n- Never use `any`\n\n@README.md\n',
    'README.md': 'Keep prices in cents.\n',
    'my äpp/AGENTS.md': '\uFEFF- Write clean code\r\n',
    '.agents-bench/cases/a.yml':
      check('a', 'never use any') + check('b', 'Keep prices in cents') + check('c', 'Never use `var`'),
  });
  expect(rules).toMatchObject([
    {
      file: 'AGENTS.md',
      line: 3,
      text: 'Never use `any`',
      type: 'prohibition',
      negative: true,
      checks: ['a'],
      kind: 'asked',
      tokens: 5,
      vague: false,
    },
    {
      file: 'my äpp/AGENTS.md',
      line: 1,
      negative: false,
      checks: [],
      vague: true,
      kind: null,
      reason: 'It is too vague to test.',
    },
    { file: 'README.md', line: 1, checks: ['b'] },
  ]);
  expect(warnings).toEqual([expect.stringMatching(/a\.yml:3: "c" quotes .* nearest is AGENTS\.md:3/)]);
});

test('flags the commands and paths that are gone, and no others', async () => {
  const present = [
    'npm run lint',
    'pnpm install',
    'yarn eslint .',
    'make docs',
    './scripts/a.sh',
    'src/api/',
    'api/a.ts',
    'out/a.js',
    '@scope/name',
    'origin/main',
    'src/<name>.ts',
  ];
  const gone = ['npm run check', 'make gen', './scripts/seed.sh', 'src/old/', 'src/api/users.ts'];
  const { rules } = await rulesIn({
    'AGENTS.md': [
      ...[...present, ...gone].map((name) => `- Use \`${name}\``),
      '- Never create `src/junk/`',
      '- Name it well, e.g. `src/tea.ts`',
    ].join('\n'),
    'package.json': '{ "scripts": { "lint": "a" }, "devDependencies": { "eslint": "1" } }',
    Makefile: 'all docs: a\n\techo gen: a\n',
    '.gitignore': 'out/\n',
    'scripts/a.sh': '',
    'src/api/a.ts': '',
  });
  expect(rules.flatMap(({ stale }) => stale.map(({ name }) => name))).toEqual(gone);
});

test('prints a table in which a file cannot steer the terminal', async () => {
  const { stdout } = await cli(tempRepo({ 'AGENTS.md': '- Use \u001B[2Jtabs\n- Run `make a`\n' }), ['rules']);
  expect(stdout).toMatch(/1 +style +do +\d+ +Use tabs/);
  expect(stdout).toContain('no target "a"');
  expect(stdout).toContain('2 rules: 0 with a check, 0 too vague to test. 1 statement out of date.');
});

test('--strict fails only if the repo contradicts a line, and annotates it on GitHub', async () => {
  const strict = (files) =>
    cli(tempRepo({ 'AGENTS.md': '- Run `make all`\n', ...files }), ['rules', '--strict'], { GITHUB_ACTIONS: 'true' });
  expect(await strict({ Makefile: 'all:\n' })).toMatchObject({ exitCode: 0, stderr: '' });
  const { exitCode, stdout, stderr } = await strict({ Makefile: 'docs:\n' });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/AGENTS\.md:1 +Makefile has no target "all"/);
  expect(stderr).toMatch(/^::error file=AGENTS\.md,line=1/);
});

test('spaces after the front matter of a skill are no part of its description', async () => {
  const { skills } = await rulesIn({ '.claude/skills/ship/SKILL.md': '--- \ndescription: Ship it \n--- \nPack.\n' });
  expect(skills).toMatchObject([{ name: 'ship', description: 'Ship it' }]);
});

test('exits 2 with nothing on stdout where there is no instruction file', async () => {
  expect(await cli(tempRepo({}), ['rules', '--json'])).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('no instruction file'),
  });
});
