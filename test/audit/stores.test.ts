import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import sqlite from 'node-sqlite3-wasm';
import { expect, test } from 'vitest';
import { readConversationFile } from '../../src/conversations/file.js';
import { sha256 } from '../../src/text/hash.js';
import { recordingOf } from '../agents/recordings.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';
import { audit, auditedRepo, auditRecords, bash, counts, jsonLines, offenders, recordsOf } from './support.js';

const AGENTS = ['claude', 'codex', 'copilot', 'gemini', 'opencode'];
const NO_NPM = { id: 'no-npm', in: 'commands', must_not: 'npm' };
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((file) => statSync(file).isFile());

/** A HOME with what the five real CLIs stored of one call each, as if they had run in this folder. */
function recordedHome(folder) {
  const home = tempFolder();
  for (const agent of AGENTS) cpSync(join(recordingOf(agent), 'home'), home, { recursive: true });
  for (const file of filesIn(home)) {
    if (file.endsWith('.jsonl'))
      writeFileSync(
        file,
        readFileSync(file, 'utf8')
          .replaceAll('/workspace', folder)
          .replace(/(?<="projectHash":")\w+/, sha256(folder)),
      );
    else {
      const database = new sqlite.Database(file);
      database.exec('pragma locking_mode = exclusive');
      for (const [table, column] of [
        ['session', 'directory'],
        ['part', 'data'],
      ])
        database.run(`update ${table} set ${column} = replace(${column}, '/workspace', ?)`, [folder]);
      database.close();
    }
  }
  return home;
}

test('what all five CLIs stored is found and graded, subagents included, and is left as it was', async () => {
  const root = auditedRepo([
    { id: 'no-chore', in: 'commands', must_not: 'touch chore' },
    { id: 'no-french', in: 'code', must_not: 'deux' },
    { id: 'failed-edit', in: 'code', must_not: 'neuf' },
    { id: 'skill', in: 'skills', must: 'charts' },
  ]);
  const HOME = recordedHome(root);
  const contents = () => filesIn(HOME).map((file) => [file, statSync(file).mtimeMs]);
  const before = contents();
  const { read, of } = await audit(root, ['--since', '2020-01-01'], { HOME });
  expect(read).toMatchObject({ conversations: 5, commits: 1, unreadable: [] });
  expect(
    of('no-chore')
      .violations.map(({ agent }) => agent)
      .sort(),
  ).toEqual(AGENTS);
  expect(of('no-chore').violations.every(({ subagent, reopen, id }) => subagent && reopen.includes(id))).toBe(true);
  expect(counts(of('no-french').tally)).toEqual([0, 5, 0]);
  expect(of('no-french').violations[0]).toMatchObject({ file: 'a.txt', request: 'Hand it on.' });
  expect(of('failed-edit').tally.failed).toBe(0);
  // In its recording, OpenCode's tool failed to load the skill.
  expect(counts(of('skill').tally)).toEqual([4, 1, 0]);
  expect(contents()).toEqual(before);
});

test("the CLIs' home variables are honoured, and an empty store says where it looked", async () => {
  const root = auditedRepo([NO_NPM]);
  const home = recordedHome(root);
  const moved = {
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    COPILOT_HOME: join(home, '.copilot'),
    GEMINI_CLI_HOME: home,
    XDG_DATA_HOME: join(home, '.local/share'),
  };
  expect((await audit(root, ['--since', '2020-01-01'], moved)).read.conversations).toBe(5);
  const HOME = tempFolder();
  const { notes, exitCode } = await audit(root, [], { HOME });
  expect(notes.join()).toContain(`${HOME}/.claude/projects, ${HOME}/.codex/sessions`);
  expect(exitCode).toBe(0);
});

test('worktrees and subfolders count, but not a neighbour, a repo inside this one, or old work', async () => {
  const root = auditedRepo([NO_NPM], {}, 90);
  const worktree = join(tempFolder(), 'fix');
  git(root, 'worktree', 'add', '-q', worktree);
  mkdirSync(join(root, 'inner'));
  git(join(root, 'inner'), 'init', '-q');
  const folders = {
    own: root,
    sub: `${root}/src`,
    worktree,
    neighbour: `${root}-2`,
    inner: `${root}/inner`,
    old: root,
  };
  const HOME = tempFolder();
  for (const [id, cwd] of Object.entries(folders))
    writeFiles(HOME, {
      [`.claude/projects/p/${id}.jsonl`]: jsonLines(recordsOf(id, cwd, ['Go.', bash('npm i')], id === 'old' ? 40 : 1)),
    });
  expect(offenders((await audit(root, [], { HOME })).of('no-npm'))).toEqual(['own', 'sub', 'worktree']);
  expect(offenders((await audit(root, ['--since', '60d'], { HOME })).of('no-npm'))).toContain('old');
});

test('copies and resumes count once, and a fork answers only for its own actions', async () => {
  const root = auditedRepo([NO_NPM]);
  const first = recordsOf('first', root, ['Go.', bash('npm i'), bash('ls')], 3);
  const renamed = (records, sessionId) => records.map((record) => ({ ...record, sessionId }));
  const resumed = [...renamed(first, 'resumed'), ...recordsOf('resumed', root, ['More.', bash('pwd')], 2)];
  const fork = [...renamed(first.slice(0, 3), 'fork'), ...recordsOf('fork', root, ['Other.', bash('date')], 1)];
  const { read, of } = await auditRecords(root, [first.slice(0, 3), first, first, resumed, fork]);
  expect(read).toMatchObject({ conversations: 2, toolCalls: 4 });
  expect(counts(of('no-npm').tally)).toEqual([1, 1, 0]);
  expect(offenders(of('no-npm'))).toEqual(['resumed']);
});

test('compressed and torn files are read, and whatever cannot be read is named', async () => {
  const root = auditedRepo([NO_NPM]);
  const text = (id, command = 'npm i') => jsonLines(recordsOf(id, root, ['Go.', bash(command)]));
  // A zstd frame of one block that is stored as it is.
  const zstd = (bytes) => {
    const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
    header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
    return Buffer.concat([header, bytes]);
  };
  const folder = tempFolder({
    'gzip.jsonl.gz': gzipSync(text('gzip')),
    'deep/er/zstd.jsonl.zst': zstd(Buffer.from(text('zstd'))),
    'named-anything.txt': `\uFEFF${text('windows').replaceAll('\n', '\r\n')}`,
    'torn.jsonl': `${text('torn')}{"type":"assis`,
    'long.jsonl': `${text('long', 'ls')}${'x'.repeat(33 * 2 ** 20)}\n`,
    'damaged.jsonl': text('damaged', 'ls').replace('\n', '\n{oops\n'),
    'broken.jsonl.gz': gzipSync(text('broken')).subarray(0, 30),
    'other.jsonl': '{"a":1}\n',
    'README.md': 'Hello',
  });
  const { read, of, notes } = await audit(root, ['--conversations', folder]);
  expect(offenders(of('no-npm'))).toEqual(['gzip', 'torn', 'windows', 'zstd']);
  expect(counts(of('no-npm').tally)).toEqual([0, 4, 2]);
  const named = ['broken.jsonl.gz', 'damaged.jsonl', 'long.jsonl', 'other.jsonl'];
  expect(read.unreadable.map(({ file }) => file.slice(folder.length + 1)).sort()).toEqual(named);
  for (const name of named) expect(notes.join()).toContain(name);
});

test('seeded damage to the bytes of a recording never crashes a reader, and never loses a command in silence', async () => {
  const recordings = AGENTS.flatMap((agent) => filesIn(join(recordingOf(agent), 'home'))).filter((file) =>
    file.endsWith('.jsonl'),
  );
  const file = join(tempFolder(), 'damaged.jsonl');
  const commandsIn = ({ events }) => events.filter(({ action }) => action?.kind === 'command').length;
  const damage = fc.record({
    recording: fc.constantFrom(...recordings),
    at: fc.double({ min: 0, max: 0.9, noNaN: true }),
    length: fc.integer({ min: 1, max: 300 }),
  });
  const property = fc.asyncProperty(damage, async ({ recording, at, length }) => {
    const bytes = readFileSync(recording);
    const start = Math.floor(at * bytes.lastIndexOf('\n', -2));
    writeFileSync(file, bytes.fill(0, start, Math.min(start + length, bytes.lastIndexOf('\n', -2))));
    const damaged = await readConversationFile(file);
    expect(
      damaged.problem !== undefined || commandsIn(damaged) === commandsIn(await readConversationFile(recording)),
    ).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
