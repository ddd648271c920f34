import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { commitAll, git, tempFolder } from '../../support/repo.js';
import { node20, node24 } from '../../support/toolchain.js';

const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));
const NODES = { 20: node20, 24: node24 };
const AST_CASE = {
  id: 'ask',
  prompt: 'How do I run the tests?',
  checks: [
    { id: 'names', rule: 'Run the tests', must: 'npm test' },
    { id: 'no-print', in: 'code', must_not: { ast: 'print($$$)' } },
  ],
};
const AGENT = 'echo "print(1)" >new.py; if [ -f AGENTS.md ]; then echo "npm test"; else echo "make check"; fi';

const folder = mkdtempSync(join(tmpdir(), 'bench-install-'));
const source = join(folder, 'source');
const sources = { git: `git+file://${source}` };

// From a copy of the checkout, since packing builds anew under the feet of other tests.
beforeAll(async () => {
  const files = git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(join(CHECKOUT, file)))) {
    cpSync(join(CHECKOUT, file), join(source, file), { verbatimSymlinks: true });
  }
  git(source, 'init', '-q');
  commitAll(source, 'Release');
  symlinkSync(join(CHECKOUT, 'node_modules'), join(source, 'node_modules'));
  await execa('npm', ['pack', '--pack-destination', folder], { cwd: source });
  sources.pack = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test.each([
  ['pack', 20],
  ['pack', 24],
  ['git', 20],
  ['git', 24],
])('installs from %s on Node %i, and works', { timeout: 900_000 }, async (from, major) => {
  const programs = dirname(NODES[major]());
  const into = tempFolder({ 'package.json': '{ "private": true }' });
  const install = ['install', '--engine-strict', '--prefer-offline', '--no-audit', '--no-fund', sources[from]];
  await execa('npm', install, { cwd: into, env: { PATH: `${programs}:${process.env.PATH}` } });

  const installed = join(into, 'node_modules/agents-bench');
  const needed = git(source, 'ls-files', 'action.yml', 'CHANGELOG.md', 'LICENSE', 'cases', 'docs', 'fillers').split(
    '\n',
  );
  expect([...needed, 'dist/LICENCES.txt'].filter((file) => !existsSync(join(installed, file)))).toEqual([]);

  const env = { PATH: `${programs}:/usr/local/bin:/usr/bin:/bin`, HOME: tempFolder() };
  const start = (cwd, ...args) =>
    execa(join(into, 'node_modules/.bin/agents-bench'), args, { cwd, env, extendEnv: false, stdin: 'ignore' });
  const resultsOf = async (...command) => JSON.parse((await start(...command, '--runs', '1', '--json')).stdout).results;
  expect((await start(into, '--version')).stdout).toContain(`node-v${major}.`);

  const demo = await resultsOf(into, 'demo');
  expect(demo.length).toBeGreaterThan(3);
  for (const { present } of demo) expect(present).toMatchObject({ assigned: 1, outages: 0 });

  const { root } = project({ agent: AGENT, cases: [AST_CASE] });
  expect(await resultsOf(root, 'compliance')).toMatchObject([
    { check: 'names', present: { passed: 1 }, hidden: { failed: 1 } },
    { check: 'no-print', present: { failed: 1 } },
  ]);
  const [{ depths }] = await resultsOf(root, 'decay', '--depths', '5k');
  expect(depths).toMatchObject([0, 5000].map((tokens) => ({ tokens, passed: 1 })));

  // This agent mends nothing, so the hidden tests must run and fail.
  const graded = { level: 'L2', trials: [{ runState: 'completed', gradeState: 'graded' }], tally: { passed: 0 } };
  expect(await resultsOf(root, 'tasks', '--level', 'L2')).toMatchObject([graded, graded, graded]);
});
