import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { expect, test, vi } from 'vitest';
import { withoutSecrets } from '../../src/audit/secrets.js';
import { readOpenCodeDatabase } from '../../src/conversations/opencode-database.js';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';
import { audit, auditedRepo, auditRecords, bash, counts, daysAgo, jsonLines, recordsOf, write } from './support.js';

const NO_NPM = { id: 'no-npm', rule: 'Never run `npm`', in: 'commands', must_not: 'npm' };
const homeWith = (files) =>
  tempFolder(Object.fromEntries(Object.entries(files).map(([path, records]) => [path, jsonLines(records)])));

test('a subagent counts with its conversation, even if it began in another folder', async () => {
  const root = auditedRepo([NO_NPM]);
  const subagent = recordsOf('sub', '/elsewhere', ['Do it.', bash(`cd ${root} && npm i`)]);
  const HOME = homeWith({
    '.claude/projects/a/one.jsonl': recordsOf('one', root, ['Go.', bash('ls')]),
    '.claude/projects/a/one/subagents/a.jsonl': subagent.map((record) => ({
      ...record,
      sessionId: 'one',
      isSidechain: true,
      agentId: 'a',
    })),
  });
  expect(counts((await audit(root, [], { HOME })).of('no-npm').tally)).toEqual([0, 1, 0]);
});

test("a subagent's subagent is no conversation of its own", async () => {
  const root = auditedRepo([NO_NPM]);
  const thread = (id, parent_thread_id) =>
    [
      { type: 'session_meta', payload: { id, cwd: root, parent_thread_id } },
      {
        type: 'response_item',
        payload: { type: 'function_call', call_id: id, name: 'shell', arguments: '{"command":"ls"}' },
      },
    ].map((record) => ({ ...record, timestamp: daysAgo(1) }));
  const { read } = await auditRecords(root, [thread('a'), thread('b', 'a'), thread('c', 'b')]);
  expect(read).toMatchObject({ conversations: 1, toolCalls: 3 });
});

test("a subagent's request in its parent's file is not the user's", async () => {
  const root = auditedRepo([NO_NPM]);
  const records = recordsOf('one', root, ['Go.', 'Run npm.', bash('npm i')]);
  for (const record of records.slice(1, -1)) record.isSidechain = true;
  const [violation] = (await auditRecords(root, [records])).of('no-npm').violations;
  expect([violation.request, violation.askedFor, violation.subagent]).toEqual(['Go.', undefined, 'subagent']);
});

test('a conversation that names no folder is named', async () => {
  const start = { type: 'session.start', id: '1', timestamp: daysAgo(1), data: { sessionId: 'one' } };
  const HOME = homeWith({ '.copilot/session-state/one/events.jsonl': [start] });
  const { read } = await audit(auditedRepo([NO_NPM]), [], { HOME });
  expect(read.unreadable).toMatchObject([{ reason: expect.stringContaining('which folder') }]);
});

test('odd paths and commands stop nothing', async () => {
  const root = auditedRepo([NO_NPM], { '.gitignore': 'out\n', 'src/.gitignore': 'out\n' });
  const commands = ['rm -rf .', 'rm -r src/', 'mv src .', 'mv "" ..', 'echo > ""', 'git', '', 'cat > . <<E\nx\nE'];
  const steps = [
    ...commands.map((line) => bash(line)),
    ...['', '.', '..', '/', 'src/'].map((path) => write(path, 'x')),
  ];
  const folders = [root, `${root}/`, '', 'src'];
  const { read } = await auditRecords(
    root,
    folders.map((cwd, index) => recordsOf(`c${index}`, cwd, ['Go.', ...steps])),
  );
  expect(read.conversations).toBe(folders.length);
});

test("a damaged row of OpenCode's database is not quoted, and costs no other conversation", async () => {
  const file = join(tempFolder(), 'opencode.db');
  const database = new sqlite.Database(file);
  database.exec(`create table session (id, directory, time_updated);
    create table message (id, session_id, time_created, data);
    create table part (id, message_id, session_id, time_created, data);
    insert into session values ('a', '/', 1), ('b', '/', 1);
    insert into message values ('1', 'a', 1, 'hunter22'), ('2', 'b', 1, '{"role":"user"}')`);
  database.close();
  const problems = (await readOpenCodeDatabase(file)).map(({ problem }) => problem);
  expect(problems).toEqual(['record 2 cannot be read: unexpected data', undefined]);
});

test.each([
  'git clone https://me:hunter2…',
  'deploy sk_hunter2abcd…',
  '…SWORD=hunter2 console.log(1)',
  '…ord": "hunter2", console.log(1)',
  'curl -s -u me:hunter2 example.com',
  'token: hunter22',
])('the secret in "%s" is masked', async (text) => {
  expect((await withoutSecrets(['Before.', text]))[1]).toMatch(/^(?!.*hunter).*\[redacted\]/);
});

test('a rule that was rebased is as old as its landing', async () => {
  const root = auditedRepo([NO_NPM], { 'AGENTS.md': '- Be kind.\n' });
  writeFiles(root, { 'AGENTS.md': '- Never run `npm`.\n' });
  git(root, 'commit', '-qam', 'Add the rule', '--date', daysAgo(10).toISOString());
  const { of } = await auditRecords(root, [recordsOf('one', root, ['Go.', bash('npm i')], 5)]);
  expect([of('no-npm').tally.failed, of('no-npm').beforeRule.failed]).toEqual([0, 1]);
});

test('a shallow clone says why work seems older than its rule', async () => {
  const root = join(tempFolder(), 'clone');
  const origin = auditedRepo([NO_NPM]);
  git(origin, 'commit', '-q', '--allow-empty', '-m', 'Later');
  git(origin, 'clone', '-q', '--depth=1', `file://${origin}`, root);
  const { notes } = await auditRecords(root, [recordsOf('one', root, ['Go.', bash('npm i')])]);
  expect(notes.join()).toContain('shallow');
});

test('the judge is asked again after an outage that may pass', async () => {
  const root = auditedRepo([{ id: 'clear', in: 'code', must: { judge: 'Are the names clear?' } }]);
  const judge = 'mkdir "$0" && exit 75; echo "1: yes - They are."';
  const command = ['sh', '-c', judge, join(tempFolder(), 'asked')];
  writeFiles(root, {
    '.agents-bench/config.yaml': JSON.stringify({ agents: { own: { command } } }),
    'a.ts': 'let a;\n',
  });
  const { calls, of } = await audit(root, ['--diff', 'main', '--judge', '--agent', 'own', '--no-sandbox']);
  expect([calls, counts(of('clear', 'diff').tally)]).toEqual([2, [1, 0, 0]]);
});

test('Ctrl-C stops an audit, which leaves no report and no temp file', async () => {
  const root = auditedRepo([NO_NPM], { '.gitattributes': '*.ts filter=wait\n' });
  const [TMPDIR, signs] = [tempFolder(), tempFolder()];
  // Git waits in this filter, and so does the thread that asked it.
  git(
    root,
    'config',
    'filter.wait.clean',
    `touch ${signs}/began; while [ -e ${signs}/began ]; do sleep 0.1; done; cat`,
  );
  writeFiles(root, { 'a.ts': 'let a;\n' });
  const running = cli(root, ['audit', '--diff', 'main'], { TMPDIR });
  await vi.waitUntil(() => readdirSync(signs).length > 0, 60_000);
  running.kill('SIGINT');
  const { exitCode, stderr } = await running;
  rmSync(signs, { recursive: true });
  expect([exitCode, stderr, readdirSync(join(root, '.agents-bench'))]).toEqual([130, '', ['checks']]);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('agents-bench'))).toEqual([]);
});
