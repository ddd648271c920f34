import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { auditedRepo, commitAt, jsonLines, recordsOf, write } from '../audit/support.js';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';

const JOBS = '.agents-bench/cases/jobs.yaml';
const CHECKS = '.agents-bench/checks/rules.yaml';
const read = (root, file = JOBS) => readFileSync(join(root, file), 'utf8');
const init = async (root, args = [], env = {}) => {
  const { stdout, stderr } = await cli(root, ['init', '--json', ...args], env);
  return { ...JSON.parse(stdout), stderr };
};
const changing = (glob) => ({ in: 'files', must: { glob } });
const SQL = { id: 'sql', when: changing('*.sql'), in: 'commands', must: 'make migrate' };
const SUBJECT = { id: 'subject', in: 'commits', each: { regex: '^.{1,50}$' } };
const addPage = (root, name) => commitAt(root, 5, `Add paging to the ${name} list`, { [`src/${name}.ts`]: 'let a;\n' });

test('thirty jobs start from the parents of fair commits, and include the one that gives a rare rule its occasion', async () => {
  const root = auditedRepo([SQL, SUBJECT]);
  const rare = commitAt(root, 9, 'Store the birthday of each customer', { 'db/1.sql': 'alter;\n' });
  for (let n = 0; n < 33; n++) addPage(root, `kind${n}`);
  commitAt(root, 2, 'Rewrite the whole billing engine core', { 'big.ts': 'let a;\n'.repeat(500) });
  commitAt(root, 2, 'Rewrite the robot billing page', { 'b.ts': '1\n' }, 'tidy[bot] <bot@example.com>');
  commitAt(root, 2, 'Rewrite the billing export in named.ts', { 'named.ts': '1\n' });
  commitAt(root, 2, 'Rewrite the billing house style', { 'c.ts': '1\n', 'pkg/CLAUDE.md': 'Hello.\n' });

  expect(await init(root)).toMatchObject({ jobsFromCommits: 30 });
  const jobs = parse(read(root));
  expect(jobs).toHaveLength(30);
  expect(read(root)).not.toContain('Rewrite');
  expect(jobs.filter(({ occasions }) => occasions.includes('sql'))).toMatchObject([
    { base: git(root, 'rev-parse', `${rare}^`).slice(0, 12), prompt: expect.stringMatching(/^Store the birthday/) },
  ]);
  const asksToCommit = jobs.map(({ prompt }) => prompt.includes('Commit the change'));
  expect(jobs.map(({ occasions }) => occasions.includes('subject'))).toEqual(asksToCommit);
  expect(new Set(asksToCommit).size).toBe(2);
  expect(await init(root)).toMatchObject({ jobsFile: null, jobs: [] });
});

test('run again, it adds new commits and new occasions, and keeps edits and deletions', async () => {
  const root = auditedRepo([SQL]);
  for (const name of ['user', 'order']) addPage(root, name);
  commitAt(root, 4, 'Store the birthday of each customer', { 'db/a.py': 'a = 1\n' });
  await init(root);
  const edited = read(root)
    .replace(/- id: add-paging-user[^]*?\n\n/, '')
    .replace('the order list.', 'the list of orders.  # mine');
  writeFiles(root, { [JOBS]: edited });
  commitAt(root, 3, 'Save the suite');
  addPage(root, 'invoice');
  writeFiles(root, { '.agents-bench/checks/more.yaml': "{ id: py, in: code, paths: '*.py', must_not: print }" });
  expect((await init(root)).jobs).toEqual(['add-paging-invoice-list']);
  expect(read(root)).toContain(edited.replace('occasions: []', 'occasions: [py]'));
  expect(parse(read(root)).map(({ id }) => id)).toContain('add-a-helper');
});

test('no job asks for a commit if a pattern forbids one', async () => {
  const root = auditedRepo([SUBJECT, { id: 'no-commit', in: 'commands', must_not: 'git commit' }]);
  addPage(root, 'user');
  await init(root);
  expect(parse(read(root))[0].prompt).toBe('Add paging to the user list.');
});

test('past requests are saved only with --requests and consent, are shown, and never hold a secret', async () => {
  const root = auditedRepo([SQL]);
  const wanted = 'Please give each invoice a due date.';
  const said = [wanted, 'Connect to the shop with password=hunter2hunter2 please', 'Add a due date, and then push it.'];
  const files = said.map((prompt, n) => [
    `.claude/projects/p/${n}.jsonl`,
    jsonLines(recordsOf(`s${n}`, root, [prompt, write(join(root, `${n}.sql`), 'alter;')])),
  ]);
  const env = { HOME: tempFolder(Object.fromEntries(files)) };
  await init(root, [], env);
  expect((await init(root, ['--requests', '--dry-run'], env)).stderr).toContain(wanted);
  expect((await cli(root, ['init', '--requests'], env)).stderr).toContain('add --yes');
  expect(read(root)).not.toContain('invoice');
  expect(await init(root, ['--requests', '--yes'], env)).toMatchObject({ requests: [wanted] });
  expect(parse(read(root)).at(-1)).toMatchObject({ prompt: wanted, base: git(root, 'rev-parse', 'HEAD').slice(0, 12) });
  expect(await init(root, ['--requests'], env)).toMatchObject({ requests: [] });
});

test('each drafted check says how it fared in history, and tells older work apart', async () => {
  const root = auditedRepo([{ id: 'other', must: 'a' }]);
  commitAt(root, 9, 'one', { 'a.ts': 'let a: any;\n' });
  commitAt(root, 8, 'rules', { 'AGENTS.md': '- Never use `any`\n- Routes must not query the database\n' });
  commitAt(root, 7, 'two', { 'b.ts': 'let b: any;\n' });
  commitAt(root, 6, 'three', { 'c.ts': 'let c: string;\n' });
  await init(root);
  expect(read(root, CHECKS)).toContain(
    '# AGENTS.md:1. In recent history: exercised 2, passed 1. Before the rule: exercised 2, passed 1.\n',
  );
  expect(read(root, CHECKS)).toMatch(/# AGENTS.md:2. In recent history: exercised [1-9], not judged/);
});
