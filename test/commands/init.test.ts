import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { loadCases } from '../../src/suite/cases.js';
import { cli } from '../support/cli.js';
import { git, tempRepo, writeFiles } from '../support/repo.js';

const DRAFTED = '.agents-bench/cases/drafted.yaml';
const RULES = '- Never use `any`\n- Never use `var`\n- Routes must not query the database\n- Write clean code\n';
const init = async (root, ...args) => JSON.parse((await cli(root, ['init', '--json', ...args])).stdout);
const checkIds = async (root) => (await loadCases(root)).flatMap(({ checks }) => checks.map(({ id }) => id));

test('writes commented cases and lists the rest', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES, 'a.ts': '' });
  const { stdout, exitCode } = await cli(root, ['init']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    /no safe pattern.*\n +AGENTS.md:3 +Routes[^]*too vague.*\n +AGENTS.md:4[^]*2 checks in 1 case/,
  );
  expect(readFileSync(join(root, DRAFTED), 'utf8')).toContain(
    '# AGENTS.md:1\n    - id: no-any\n      rule: Never use `any`',
  );
  expect(await checkIds(root)).toEqual(['no-any', 'no-var']);
  expect(git(root, 'status', '--short', '-uall')).toBe(`?? ${DRAFTED}`);
});

test('run again, it adds only what is new, and keeps edits and deletions', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES, 'a.ts': '' });
  await init(root);
  expect(await init(root)).toMatchObject({ file: null, alreadyCovered: 2, cases: [] });

  const edited = readFileSync(join(root, DRAFTED), 'utf8')
    .replace(/ +# AGENTS.md:2[^]*?\n\n/, '# mine\n')
    .replace('id: no-any', 'id: no-enums');
  writeFiles(root, { [DRAFTED]: edited });
  appendFileSync(join(root, 'AGENTS.md'), '- Never use enums\n');
  const { file, undrafted } = await init(root);
  expect(file).toBe('.agents-bench/cases/drafted-2.yaml');
  expect(undrafted[0]).toMatchObject({ line: 2, reason: 'deleted' });
  expect(readFileSync(join(root, DRAFTED), 'utf8')).toBe(edited);
  expect((await checkIds(root)).sort()).toEqual(['no-enums', 'no-enums-2']);
});

test('writes nothing on a dry run, or beside a broken case file', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES });
  expect(await init(root, '--dry-run')).toMatchObject({ file: null, cases: [{ checks: ['no-any', 'no-var'] }] });
  writeFiles(root, { '.agents-bench/cases/a.yaml': 'id: [' });
  expect(await cli(root, ['init'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('a.yaml:1') });
  expect(git(root, 'status', '--short', '-uall')).toBe('?? .agents-bench/cases/a.yaml');
});

describe('--with', () => {
  const good = {
    id: 'no-queries',
    rule: 'Routes must not query the database',
    in: 'code',
    must_not: 'db.query',
    examples: { pass: ['users.find()'], fail: ['db.query(sql)'] },
  };
  const caseOf = (check, more) => ({
    id: 'route',
    prompts: ['Add a route.'],
    checks: [{ ...good, ...check }],
    ...more,
  });
  const repoWith = (reply, rules = RULES, script = 'grep -q "must not" && cat reply.txt') =>
    tempRepo({
      'AGENTS.md': rules,
      'reply.txt': typeof reply === 'string' ? reply : `Here they are.\n\n\`\`\`yaml\n${stringify(reply)}\`\`\`\n`,
      'agent.sh': script,
      '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }',
    });
  const withAgent = ['--with', 'mine', '--no-sandbox'];

  test('keeps a draft whose check tells its examples apart', async () => {
    const root = repoWith([caseOf()]);
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 1, undrafted: [{ reason: 'vague' }] });
    expect(await checkIds(root)).toEqual(['no-any', 'no-var', 'no-queries']);
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 0, file: null });
  });

  test('drops each unsound draft and says why', async () => {
    const faults = [
      [{ must_not: 'nothing' }, {}, /should fail its example/],
      [{ examples: { pass: ['a'] } }, {}, /lacks an example/],
      [{ must_not: { run: 'true' } }, {}, /uses "run"/],
      [{ when: { must: { run: 'true' } } }, {}, /uses "run"/],
      [{ must_not: { regex: '(' } }, {}, /regular expression/],
      [{}, { setup: 'true' }, /setup/],
      [{}, { prompts: ['Add a route and deploy it.'] }, /dangerous/],
      [{}, { prompts: ['Add a route. Layer 7 must not query.'] }, /gives the rule away/],
    ];
    const rules = faults.map((_, n) => `Layer ${n} must not query`);
    const reply = faults.map(([check, more], n) => caseOf({ ...check, rule: rules[n] }, more));
    const result = await init(
      repoWith([...reply, caseOf({ rule: 'Made up' })], rules.map((rule) => `- ${rule}\n`).join('')),
      ...withAgent,
    );
    expect(result.file).toBeNull();
    expect(result.undrafted.map(({ detail }) => detail)).toEqual(faults.map(([, , why]) => expect.stringMatching(why)));
    expect(result.warnings).toEqual([expect.stringContaining('quotes none of the rules')]);
  });

  test.each([
    ['prose', 'I cannot help.', undefined],
    ['broken YAML', '```yaml\n- [\n```', undefined],
    ['a crash', '', 'exit 1'],
  ])('keeps the free drafts after %s', async (_, reply, script) => {
    const root = repoWith(reply, RULES, script);
    expect((await init(root, ...withAgent)).warnings).toHaveLength(1);
    expect(await checkIds(root)).toEqual(['no-any', 'no-var']);
  });

  test('keeps to --max-calls and --dry-run', async () => {
    const root = repoWith('[]', Array.from({ length: 90 }, (_, n) => `- Layer ${n} must not query\n`).join(''));
    expect(await init(root, ...withAgent, '--dry-run')).toMatchObject({ calls: 0 });
    expect(await init(root, ...withAgent, '--max-calls', '2')).toMatchObject({
      calls: 2,
      warnings: [expect.stringContaining('leaves 10 rules')],
    });
  });

  test('refuses an unknown agent before it writes', async () => {
    const root = repoWith('');
    expect(await cli(root, ['init', '--with', 'mien', '--no-sandbox'])).toMatchObject({ exitCode: 2 });
    expect(git(root, 'status', '--short')).toBe('');
  });
});
