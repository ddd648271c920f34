import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { describe, expect, test } from 'vitest';
import { ONE_CASE, project, RULES } from '../../support/project.js';
import { writeFiles } from '../../support/repo.js';

const twoChecks = (extra = {}) => [
  { ...ONE_CASE[0], checks: [...ONE_CASE[0].checks, { id: 'never', must: 'cargo test', ...extra }] },
];

test('a healthy rule passes on the present arm alone, in few calls', async () => {
  const { run, records } = project();
  const { exitCode, summary } = await run('check');
  expect([exitCode, summary.results[0].gate]).toEqual([0, 'pass']);
  expect(summary.calls).toBeLessThanOrEqual(14);
  expect(new Set(records().map(({ arm }) => arm))).toEqual(new Set(['present']));
});

test('a broken rule fails the gate, unless it is exempt', async () => {
  const failing = await project({ cases: twoChecks() }).run('check', '--min-compliance', '80%');
  expect([failing.exitCode, ...failing.summary.results.map(({ gate }) => gate)]).toEqual([1, 'pass', 'fail']);
  expect((await project({ cases: twoChecks({ min_compliance: 0 }) }).run('check')).exitCode).toBe(0);
});

test.each([['--runs'], ['--max-calls']])('a gate that %s 5 could never pass is refused', async (flag) => {
  const { run, calls } = project();
  expect([(await run('check', flag, '5')).exitCode, calls()]).toEqual([2, 0]);
});

test('a gate that the budget cuts short is unmeasured', async () => {
  const { exitCode, summary } = await project({ agent: 'cost 1; echo npm test' }).run('check', '--budget', '5');
  expect([exitCode, summary.stopped, summary.results[0].gate]).toEqual([3, 'budget', 'unmeasured']);
});

test('a stored run is judged with no call: five passes are too few, and an exemption made since then counts', async () => {
  const { run, read, calls, root } = project({ cases: twoChecks() });
  await run('compliance', '--runs', '5');
  const few = await read('check', 'latest', '--check', 'names');
  expect([few.exitCode, few.summary.results[0].gate]).toEqual([3, 'unmeasured']);

  await run('compliance', '--runs', '15');
  const paid = calls();
  expect((await read('check', 'latest')).exitCode).toBe(1);
  writeFiles(root, { '.agents-bench/cases/all.yaml': stringify(twoChecks({ min_compliance: 0 })) });
  const { exitCode, summary } = await read('check', 'latest');
  expect([exitCode, summary.calls, calls()]).toEqual([0, 0, paid]);
});

test('a stored run that was tampered with passes no gate', async () => {
  const { run, read, latest } = project({ agent: 'echo no' });
  await run('compliance', '--runs', '15');
  const ledger = join(latest(), 'ledger.jsonl');
  chmodSync(ledger, 0o644);
  writeFileSync(ledger, readFileSync(ledger, 'utf8').replaceAll('"failed"', '"passed"'));
  expect(await read('check', 'latest')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('damaged') });
});

test('a gate on a stored run says what of today it does not cover', async () => {
  const { run, read, root } = project({ cases: twoChecks() });
  await run('check', '--check', 'names');
  expect((await read('check', 'latest', '--check', 'names')).summary.notes.join()).not.toMatch(/not test|changed/);
  writeFiles(root, { 'AGENTS.md': '- Other rules.\n' });
  expect((await read('check', 'latest')).summary.notes.join()).toMatch(/as they are now: never.*files have changed/);
});

test("a gate that its judge's calls would take past --max-calls is refused", async () => {
  const { run, calls } = project({ cases: [{ ...ONE_CASE[0], checks: [{ id: 'tone', must: { judge: 'Polite?' } }] }] });
  expect([(await run('check', '--max-calls', '20')).exitCode, calls()]).toEqual([2, 0]);
});

describe('a rule that is gone is undelivered', () => {
  const gone = {
    gate: 'unmeasured',
    advice: { code: 'undelivered', text: expect.stringContaining('Put the rule back') },
  };
  const cut = { 'AGENTS.md': '- Be brief.\n' };

  test('so the gate is not green, and calls no agent for it, though the agent would pass', async () => {
    const { run, read, calls } = project({ agent: 'echo npm test', files: cut });
    const expected = { exitCode: 3, summary: { results: [gone], coverage: { rules: 1, untested: 1 } } };
    expect(await run('check')).toMatchObject(expected);
    expect(await run('compliance', '--min-compliance', '0.8')).toMatchObject(expected);
    expect(await run('decay', '--depths', '1k', '--max-drop', '0.2')).toMatchObject(expected);
    expect([calls(), (await read('verify')).exitCode]).toEqual([0, 0]);
  });

  test('also for a stored run that passed while the rule was there', async () => {
    const { run, read, root } = project();
    expect((await run('check')).exitCode).toBe(0);
    writeFiles(root, cut);
    expect(await read('check', 'latest')).toMatchObject({ exitCode: 3, summary: { results: [gone] } });
    rmSync(join(root, 'AGENTS.md'));
    expect((await read('check', 'latest')).exitCode).toBe(3);
    writeFiles(root, { 'AGENTS.md': '@docs/a.md\n', 'docs/a.md': RULES });
    expect((await read('check', 'latest')).exitCode).toBe(0);
  });

  test('and in a regrade whose check quotes a rule that the trials never had', async () => {
    const { run, read, root } = project();
    await run('check');
    const checks = [{ ...ONE_CASE[0].checks[0], rule: 'Test twice' }];
    writeFiles(root, { '.agents-bench/cases/all.yaml': stringify([{ ...ONE_CASE[0], checks }]) });
    expect((await read('report', '--regrade')).summary.results).toMatchObject([gone]);
  });
});

test('--check does not turn a check on work into a question, and imported rules count', async () => {
  const { run, read } = project({
    cases: twoChecks({ in: 'files', must: { glob: '*' } }),
    files: { 'AGENTS.md': `${RULES}\n@docs/a.md\n`, 'docs/a.md': '- Never push.\n' },
  });
  const summary = {
    results: [{ kind: 'watched' }],
    coverage: { rules: 2, watched: 1, judged: 0, asked: 0, untested: 1 },
  };
  expect(await run('check', '--check', 'names')).toMatchObject({ summary });
  expect(await read('check', 'latest')).toMatchObject({ summary });
  expect((await read('rules')).summary.rules).toMatchObject([
    { kind: 'watched' },
    { kind: null, reason: 'No check quotes it.' },
  ]);
});
