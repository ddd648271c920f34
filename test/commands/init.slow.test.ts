import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { loadStandingChecks } from '../../src/suite/standing-checks.js';
import { jsonLines, recordsOf, write } from '../audit/records.js';
import { cli } from '../support/cli.js';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../support/repo.js';

const CHECKS = '.agents-bench/checks/rules.yaml';
const JOBS = '.agents-bench/cases/jobs.yaml';
const RULES = '- Never use `any`\n- Never use `var`\n- Routes must not query the database\n- Write clean code\n';
const JUDGED = 'routes-must-not-query-database';
const init = async (root, ...args) => JSON.parse((await cli(root, ['init', '--json', ...args])).stdout);
const checkIds = async (root) => (await loadStandingChecks(root)).map(({ id }) => id);
const read = (root, file) => readFileSync(join(root, file), 'utf8');

test('writes standing checks and jobs, and gives its result first', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES, 'a.ts': '' });
  const { stdout, exitCode } = await cli(root, ['init']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^3 of 4 rules have a check: 2 watched by patterns, 1 judged[^]*AGENTS.md:4 .*too vague/);
  expect(read(root, CHECKS)).toContain(
    '# AGENTS.md:1. In recent history: exercised 0, passed 0.\n- id: no-any\n  rule: Never use `any`',
  );
  expect(await checkIds(root)).toEqual(['no-any', 'no-var', JUDGED]);
  expect(parse(read(root, JOBS))).toContainEqual({ id: 'add-a-helper', prompt: expect.any(String) });
  expect(git(root, 'status', '--short', '-uall')).toBe(`?? ${JOBS}\n?? ${CHECKS}`);
  const { rules } = JSON.parse((await cli(root, ['rules', '--json'])).stdout);
  expect(rules.map(({ kind, reason }) => kind ?? reason)).toEqual([
    'watched',
    'watched',
    'judged',
    'It is too vague to test.',
  ]);
});

test('run again, it adds only what is new, and keeps edits and deletions', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES, 'a.ts': '' });
  await init(root);
  expect(await init(root)).toMatchObject({ file: null, alreadyCovered: 3, checks: [] });

  const edited = read(root, CHECKS)
    .replace(/# AGENTS.md:2[^]*?\n\n/, '# mine\n')
    .replace('id: no-any', 'id:   no-enums');
  writeFiles(root, { [CHECKS]: edited, [JOBS]: '# none\n' });
  appendFileSync(join(root, 'AGENTS.md'), '- Never use enums\n');
  expect((await init(root)).undrafted[0]).toMatchObject({ line: 2, reason: 'deleted' });
  expect(read(root, CHECKS).slice(0, edited.length)).toBe(edited);
  expect(read(root, JOBS)).toBe('# none\n');
  expect(await checkIds(root)).toEqual(['no-enums', JUDGED, 'no-enums-2']);
});

test('a rule that is only asked about gets a standing check too', async () => {
  const quiz = { id: 'quiz', prompt: 'Types?', checks: [{ id: 'no-any', rule: 'Never use `any`', must: 'unknown' }] };
  const root = tempRepo({ 'AGENTS.md': '- Never use `any`', '.agents-bench/cases/a.yaml': stringify(quiz) });
  expect((await init(root)).checks).toEqual(['no-any-2']);
});

test('writes nothing on a dry run, beside a broken file, or to a file that it cannot extend', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES });
  expect(await init(root, '--dry-run')).toMatchObject({ file: null, checks: ['no-any', 'no-var', JUDGED] });
  for (const text of ['id: [', 'id: mine\nmust: a\n']) {
    writeFiles(root, { [CHECKS]: text });
    expect(await cli(root, ['init'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('rules.yaml') });
    expect(read(root, CHECKS)).toBe(text);
  }
  expect(git(root, 'status', '--short', '-uall')).toBe(`?? ${CHECKS}`);
});

describe('with an agent', () => {
  const good = {
    id: 'no-queries',
    rule: 1,
    in: 'code',
    must_not: 'db.query',
    examples: { pass: ['users.find()'], fail: ['db.query(sql)'] },
  };
  const fenced = (reply) =>
    typeof reply === 'string' ? reply : `Here they are.\n\n\`\`\`yaml\n${stringify(reply)}\`\`\`\n`;
  /** The agent gives its second reply to a prompt that holds `cue`. */
  const repoWith = (first, { second = first, cue = 'second try', rules = RULES, script } = {}) =>
    tempRepo({
      'AGENTS.md': rules,
      'first.txt': fenced(first),
      'second.txt': fenced(second),
      'agent.sh': script ?? `if grep -q "${cue}"; then cat second.txt; else cat first.txt; fi`,
      '.agents-bench/config.yaml': 'agents: { mine: { command: [sh, agent.sh] } }',
    });
  const withAgent = ['--with', 'mine', '--no-sandbox'];
  const layers = (length) => Array.from({ length }, (_, n) => `- Layer ${n} must not query\n`).join('');

  test('a sound draft takes the place of the judge, also in a later run', async () => {
    const root = repoWith([good]);
    await init(root);
    const before = read(root, CHECKS);
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 1, replaced: 1, rejected: [] });
    expect(await checkIds(root)).toEqual(['no-any', 'no-var', 'no-queries']);
    expect(read(root, CHECKS)).toContain(`${before.slice(0, before.indexOf('# AGENTS.md:3'))}# drafted-rules:`);
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 0, file: null });
  });

  test('a judge that the user changed stays', async () => {
    const root = repoWith([good]);
    await init(root);
    writeFiles(root, { [CHECKS]: read(root, CHECKS).replace('clearly', 'at all') });
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 0, replaced: 0 });
  });

  test('a failure is sent back with its reason', async () => {
    const root = repoWith([{ ...good, must_not: 'nothing' }], { second: [good], cue: 'should fail its example' });
    expect(await init(root, ...withAgent)).toMatchObject({ calls: 2, replaced: 1, rejected: [] });
  });

  test('what fails twice is dropped, with the other checks of its rule', async () => {
    const faults = [
      [{ must_not: 'nothing' }, /should fail its example/],
      [{ examples: { pass: ['a'] } }, /lacks an example/],
      [{ must_not: { run: 'true' } }, /uses "run"/],
      [{ when: { must: { run: 'true' } } }, /uses "run"/],
      [{ must_not: { regex: '(' } }, /regular expression/],
      [{ must_not: undefined, must: 'users' }, /no "when"/],
    ];
    const reply = [good, ...faults.map(([check], n) => ({ ...good, ...check, rule: n + 1 }))];
    const result = await init(repoWith(reply, { rules: layers(faults.length) }), ...withAgent);
    expect(result).toMatchObject({ calls: 2, replaced: 0 });
    expect(result.rejected.map(({ detail }) => detail)).toEqual(faults.map(([, why]) => expect.stringMatching(why)));
  });

  test.each([
    [0, 1, 'exercised 6, passed 5'],
    [1, 2, 'exercised 6, passed 4'],
    [3, 2, 'judge:'],
  ])('a draft that %i of five commits and one conversation break', async (broken, calls, saved) => {
    const prompts = join(tempFolder(), 'prompts');
    const root = repoWith([{ ...good, paths: '*.ts' }], { script: `cat >>'${prompts}'; cat first.txt` });
    for (let n = 0; n < 5; n++) {
      writeFiles(root, { [`${n}.ts`]: n < broken ? 'db.query(committed);\n' : 'users.find();\n' });
      commitAll(root, 'more');
    }
    const talk = recordsOf('s', root, ['Go.', write(join(root, 'x.ts'), 'db.query(confidential);\n')], -0.01);
    const HOME = tempFolder({ '.claude/projects/p/s.jsonl': jsonLines(talk) });
    const { stdout } = await cli(root, ['init', '--json', ...withAgent], { HOME });
    expect(JSON.parse(stdout)).toMatchObject({ calls, warnings: [] });
    expect(read(root, CHECKS)).toContain(saved);
    const shown = readFileSync(prompts, 'utf8');
    expect([shown.includes('query(committed)'), shown.includes('confidential')]).toEqual([broken > 0, false]);
  });

  test.each([
    ['prose', 'I cannot help.', undefined],
    ['broken YAML', '```yaml\n- [\n```', undefined],
    ['a crash', '', 'exit 1'],
  ])('keeps the free drafts after %s', async (_, reply, script) => {
    const root = repoWith(reply, { script });
    expect((await init(root, ...withAgent)).warnings).toHaveLength(1);
    expect(await checkIds(root)).toEqual(['no-any', 'no-var', JUDGED]);
  });

  test('keeps to --max-calls and --dry-run', async () => {
    const root = repoWith('[]', { rules: layers(90) });
    const dry = await cli(root, ['init', ...withAgent, '--dry-run']);
    expect(dry.stderr).toMatch(/90 rules[^]*6\s+calls/);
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

test('the result comes first, and 200 rules without a check take a few lines', async () => {
  const vague = Array.from({ length: 200 }, (_, index) => `## Part ${index}\n\n- Write clean code.\n`);
  const root = tempRepo({ 'AGENTS.md': `- Never run \`git add -A\`.\n\n${vague.join('\n')}` });
  const { stdout, stderr } = await cli(root, ['init']);
  expect(stdout).toMatch(/^1 of 201 rules have a check[^]*200 rules, of which these are the first 5/);
  expect((stdout + stderr).split('\n').length).toBeLessThan(20);
});
