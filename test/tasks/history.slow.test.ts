import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { cli } from '../support/cli.js';
import { fingerprint } from '../support/project.js';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../support/repo.js';
import { BROKEN, FIXED, runCandidates, SAMPLE, testFile } from './sample.js';

const TASKS = '.agents-bench/tasks';
const make = (root, ...flags) => cli(root, ['tasks', '--no-sandbox', '--runs=2', ...flags]);
const specOf = (root, id) => parse(readFileSync(join(root, TASKS, id, 'task.yaml'), 'utf8'));

function commit(root, message, files) {
  writeFiles(root, files);
  commitAll(root, message);
  return git(root, 'rev-parse', 'HEAD');
}

function repoWithFix(files = {}) {
  const root = tempRepo({ 'add.js': BROKEN, 'old.js': '', 'test/zero.test.js': SAMPLE['test/zero.test.js'], ...files });
  rmSync(join(root, 'old.js'));
  const message = 'fix: add adds (#12)\n\nIt subtracted in `add.js`.\n\nSigned-off-by: Test <test@example.com>';
  const fix = commit(root, message, {
    'add.js': FIXED,
    'test/add.test.js': testFile(['adds', 'assert.equal(add(1, 2), 3)']),
  });
  return { root, fix };
}

it('makes a task from a commit, whose agents see neither the fix nor what came after', async () => {
  const { root, fix } = repoWithFix();
  commit(root, 'feat: later work', { 'later.js': '' });
  expect((await make(root, '--from-commit', fix.slice(0, 8))).exitCode).toBe(0);
  expect(specOf(root, 'fix-add-adds')).toMatchObject({
    base: git(root, 'rev-parse', `${fix}^`),
    requirements: ['fix: add adds (#12)', 'It subtracted in the code.'],
    removes: { solution: ['old.js'] },
  });
  expect(JSON.stringify(specOf(root, 'fix-add-adds'))).not.toContain('add.js');

  writeFiles(root, { '.agents-bench/config.yaml': SAMPLE['.agents-bench/config.yaml'] });
  const looksAround = `! git log --all -p | grep -E 'add adds|later|a \\+ b' && echo '${FIXED.trim()}' > add.js`;
  expect((await runCandidates(root, [looksAround, {}])).states).toEqual(['success/graded', 'failed/graded']);
});

it('takes code in a folder that is only named like tests for part of the fix', async () => {
  const root = tempRepo({ 'add.js': "module.exports = require('./src/spec/sum.js');", 'src/spec/sum.js': BROKEN });
  const test = testFile(['adds', 'assert.equal(add(1, 2), 3)']);
  await make(root, '--from-commit', commit(root, 'fix: sum', { 'src/spec/sum.js': FIXED, 'test/add.test.js': test }));
  expect(readFileSync(join(root, TASKS, 'fix-sum/solution/src/spec/sum.js'), 'utf8')).toBe(FIXED);
});

it("runs only the commit's own tests where the rest of the suite fails", async () => {
  const { root, fix } = repoWithFix({ 'test/rotten.test.js': testFile(['rots', 'assert.fail()']) });
  await make(root, '--from-commit', fix);
  expect(specOf(root, 'fix-add-adds').success_criteria.test_cmd).toBe('node --test test/add.test.js');
});

it('shows the output of the tests for a commit that it refuses', async () => {
  const root = tempRepo({ 'add.js': BROKEN });
  commit(root, 'fix: add', { 'add.js': FIXED, 'test/add.test.js': testFile(['adds', "assert.fail('No database')"]) });
  for (const source of ['--from-commit=HEAD', '--from-history=1']) {
    const { stdout, stderr } = await make(root, source, '--test-cmd=node --test');
    expect(stdout + stderr).toMatch(/The output of "node --test" ends:[^]*No database/);
  }
});

it('fetches nothing into a partial clone', async () => {
  const { root } = repoWithFix();
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  const partial = tempFolder();
  git(partial, 'clone', '-q', '--filter=blob:none', `file://${root}`, '.');
  const before = fingerprint(partial);
  expect((await make(partial, '--from-history=1')).exitCode).toBe(2);
  expect((await make(partial, '--from-commit=HEAD')).stderr).toContain('lacks some of its files');
  expect(fingerprint(partial)).toEqual(before);
});

it('takes the last good commits, and writes nothing for the others', async () => {
  const { root } = repoWithFix();
  commit(root, 'feat: double', {
    'add.js': `${FIXED}exports.add.two = 2;`,
    'test/two.test.js': testFile(['two', 'assert.ok(add.two)']),
  });
  const unfit = [
    commit(root, 'docs: explain', { 'README.md': 'Adds.' }),
    commit(root, 'test: more', { 'test/more.test.js': testFile(['more', 'assert.ok(add)']) }),
    commit(root, 'refactor: tidy', { 'other.js': '1;', 'test/more.test.js': testFile(['tidy', 'assert.ok(add)']) }),
    git(root, 'rev-list', '--max-parents=0', 'HEAD'),
    'no-such-commit',
  ];
  for (const revision of unfit) expect((await make(root, '--from-commit', revision)).exitCode).toBe(2);
  expect(existsSync(join(root, '.agents-bench'))).toBe(false);

  await make(root, '--from-history', '1');
  expect(readdirSync(join(root, TASKS))).toEqual(['feat-double']);
  const edited = `${readFileSync(join(root, TASKS, 'feat-double/task.yaml'))}constraints: [Mine]\n`;
  writeFiles(root, { [`${TASKS}/feat-double/task.yaml`]: edited });
  expect((await make(root, '--from-history', '5')).stdout).toContain('Only 2 of the 5');
  expect(readdirSync(join(root, TASKS))).toEqual(['feat-double', 'fix-add-adds']);
  expect(specOf(root, 'feat-double').constraints).toEqual(['Mine']);
}, 300_000);
