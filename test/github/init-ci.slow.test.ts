import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { cli } from '../support/cli.js';
import { OBEDIENT, ONE_CASE, project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

const workflowIn = (root) => parse(readFileSync(join(root, '.github/workflows/agents-bench.yml'), 'utf8'));
const gateStep = (root) => workflowIn(root).jobs.gate.steps.find(({ name }) => name === 'Run the gate');

test('checks that never pass start out exempt, and the budget comes from measured cost', async () => {
  const cases = [...ONE_CASE, { id: 'hopeless', prompt: 'And?', check: 'cargo test' }];
  const { run, read, root } = project({ agent: `cost 0.01; ${OBEDIENT}`, cases });
  await run('compliance', '--runs', '3');
  const { summary } = await read('init', '--ci');
  expect(summary).toMatchObject({ exempt: [{ check: 'hopeless', rate: 0 }], isBudgetMeasured: true });
  expect(summary.budget).toBeLessThan(6);
  expect(gateStep(root).env).toMatchObject({ AGENT: 'mine', BUDGET: String(summary.budget), MIN_COMPLIANCE: '0.8' });
  expect((await run('check')).exitCode).toBe(0);
  expect((await read('init', '--ci')).stderr).toContain('there already');
});

test('a weak check is held at what its trials support: the gate is green until it gets worse', async () => {
  const agent = 'if [ $((n % 3)) = 2 ] || [ -f "$SHARED/worse" ]; then echo no; else echo npm test; fi';
  const { run, read, shared } = project({ agent });
  await run('compliance', '--runs', '3');
  expect((await read('init', '--ci')).summary).toMatchObject({
    lowered: [{ check: 'names', threshold: 0.07 }],
    exempt: [],
  });
  expect(await run('check')).toMatchObject({ exitCode: 0, summary: { results: [{ threshold: 0.07 }] } });
  writeFiles(shared, { worse: '' });
  expect((await run('check')).exitCode).toBe(1);
});

test('a check whose rule is gone is named, and not exempted', async () => {
  const { run, read } = project({ files: { 'AGENTS.md': '- Be brief.\n' } });
  await run('compliance', '--runs', '2');
  expect((await read('init', '--ci')).summary).toMatchObject({ gone: ['names'], exempt: [], untried: [] });
});

test("exemptions come from each check's last result, and never from what it used to be", async () => {
  const failing = (id, check = 'cargo test') => ({ id, prompt: 'And?', check });
  const { run, read, root } = project({ cases: [...ONE_CASE, failing('hopeless'), failing('mended')] });
  await run('compliance', '--runs', '2');
  await run('compliance', '--runs', '2', '--check', 'names');
  writeFiles(root, {
    '.agents-bench/cases/all.yaml': stringify([...ONE_CASE, failing('hopeless'), failing('mended', 'npm')]),
  });
  expect((await read('init', '--ci')).summary).toMatchObject({ exempt: [{ check: 'hopeless' }], untried: ['mended'] });
});

test('the key is named, and given to the gate alone; forks and other edits start nothing', async () => {
  const { root } = project({ files: { 'AGENTS.md': '@docs/rules.md\n', 'docs/rules.md': '- Run the tests.\n' } });
  const { stdout } = await cli(root, ['init', '--ci', '--agent', 'claude']);
  expect(stdout).toMatch(/secret ANTHROPIC_API_KEY[^]*/);
  expect(stdout).toContain('No run has measured');

  const { on, jobs } = workflowIn(root);
  expect(jobs.gate.steps.filter((step) => JSON.stringify(step).includes('secrets.'))).toEqual([gateStep(root)]);
  expect(jobs.gate.if).toContain('head.repo.full_name == github.repository');
  expect(Object.keys(on)).toEqual(['pull_request', 'push', 'schedule', 'workflow_dispatch']);
  expect(on.pull_request.paths).toEqual(expect.arrayContaining(['**/AGENTS.md', 'docs/rules.md']));
});

test("the config's judge is installed, and gets its key", async () => {
  const cases = [{ id: 'ask', prompt: 'Do it.', checks: [{ id: 'kind', must: { judge: 'Is it kind?' } }] }];
  const { root } = project({ cases, config: { judge: { agent: 'gemini' } } });
  await cli(root, ['init', '--ci', '--agent', 'claude']);
  const install = workflowIn(root).jobs.gate.steps.find(({ run }) => run?.includes('npm install --global'));
  expect(install.env.AGENT).toBe('claude,gemini');
  expect(gateStep(root).env).toMatchObject({ AGENT: 'claude', GEMINI_API_KEY: '${{ secrets.GEMINI_API_KEY }}' });
});

test("in Actions, a failing rule's line is annotated, and no text of a user or agent becomes a command", async () => {
  const checks = [{ id: 'a,b::error::c', rule: 'Run the tests', must: 'npm test' }];
  const { root, shared } = project({
    agent: 'printf "no\\n::error::forged %%0A\\n"',
    cases: [{ ...ONE_CASE[0], checks }],
    files: { 'package.json': '{ "scripts": { "test": "node --test" } }' },
  });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(shared, 'step.md') };
  const { exitCode, stdout, stderr } = await cli(root, ['check', '--no-sandbox'], env);
  expect(exitCode).toBe(1);
  expect(`${stdout}\n${stderr}`.match(/^\s*::.*/gm)).toEqual([
    expect.stringMatching(/^\s*::error file=AGENTS.md,line=3,endLine=3,title=a%2Cb%3A%3Aerror%3A%3Ac \(asked\)::/),
  ]);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toContain('## agents-bench check');
});
