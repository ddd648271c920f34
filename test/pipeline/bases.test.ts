import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { cli } from '../support/cli.js';
import { fingerprint, project } from '../support/project.js';
import { commitAll, git, tempFolder, writeFiles } from '../support/repo.js';

const CASES = '.agents-bench/cases/all.yaml';
const SEES_OLD = { id: 'sees-old', must: 'old' };

function withPast(check = SEES_OLD) {
  const bench = project({ agent: 'cat code.txt', files: { 'code.txt': 'old' } });
  git(bench.root, 'tag', 'before');
  const save = (entry) =>
    writeFiles(bench.root, { [CASES]: stringify([{ id: 'past', prompt: 'Go.', base: 'before', checks: [entry] }]) });
  save(check);
  writeFiles(bench.root, { 'code.txt': 'new' });
  commitAll(bench.root, 'feat: renew');
  return { ...bench, save };
}

const outcomes = (records) =>
  records.filter(({ results }) => results).map(({ results }) => results['sees-old'].outcome);

test('a run keeps to the commit that its base named, on resume and when it is graded again', async () => {
  const { root, run, read, records, latest, save } = withPast();
  const commit = git(root, 'rev-parse', 'before');
  await run('compliance', '--runs', '2', '--max-calls', '1');
  expect(JSON.parse(readFileSync(join(latest(), 'plan.json'), 'utf8')).cases[0].base).toBe(commit);
  git(root, 'tag', '-f', 'before', 'HEAD');
  await run('compliance', '--resume', '--max-calls', '9');
  expect(outcomes(records())).toEqual(['passed', 'passed', 'passed', 'passed']);

  save({ id: 'sees-old', must: { run: 'grep -q old code.txt' } });
  expect((await read('report', '--regrade')).stderr).toContain('where they start, has changed');
  git(root, 'tag', '-f', 'before', commit);
  const regraded = await read('report', '--regrade');
  expect(regraded.exitCode, regraded.stderr + regraded.stdout).toBe(0);
  expect(outcomes(records())).toEqual(['passed', 'passed', 'passed', 'passed']);
});

test('a base that git lacks stops the run before any call, and says how to get it', async () => {
  const { root, run, calls } = withPast();
  const clone = tempFolder();
  git(clone, 'clone', '-q', '--depth=1', `file://${root}`, '.');
  git(root, 'tag', '-d', 'before');
  const rebased = await run('compliance');
  expect([rebased.exitCode, calls()]).toEqual([2, 0]);
  expect(rebased.stderr).toMatch(/all\.yaml:1[^]*starts from before[^]*change "base"/);
  expect((await cli(clone, ['compliance', '--no-sandbox'])).stderr).toContain('git fetch --unshallow');

  const partial = tempFolder();
  git(root, 'tag', 'before', 'HEAD~1');
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  git(partial, 'clone', '-q', '--filter=blob:none', `file://${root}`, '.');
  expect((await cli(partial, ['compliance', '--no-sandbox'])).stderr).toContain('lacks some files');
});

test('a sparse, partial clone starts from a base with the files that it has, and fetches nothing', async () => {
  const { root } = project({
    agent: 'cat code.txt',
    cases: [{ id: 'past', prompt: 'Go.', base: 'HEAD~1', checks: [SEES_OLD] }],
    files: { 'code.txt': 'old', 'far/away.txt': 'far' },
  });
  commitAll(root, 'chore: go on');
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  const sparse = tempFolder();
  git(sparse, 'clone', '-q', '--sparse', '--filter=blob:none', `file://${root}`, '.');
  git(sparse, 'sparse-checkout', 'add', '.agents-bench');
  const before = fingerprint(sparse);
  const { stdout } = await cli(sparse, ['compliance', '--no-sandbox', '--runs=1', '--json']);
  expect(JSON.parse(stdout).results[0].present.passed).toBe(1);
  expect(fingerprint(sparse)).toEqual(before);
});
