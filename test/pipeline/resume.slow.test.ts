import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { LedgerWriter } from '../../src/ledger/writer.js';
import { fingerprint, OBEDIENT, project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

/** Its third trial in each arm waits until `$SHARED/go` exists. */
async function stalledRun() {
  const agent = `cat code.txt; while [ $n = 2 ] && [ -d "$SHARED" ] && [ ! -e "$SHARED/go" ]; do sleep 0.1; done; ${OBEDIENT}`;
  const cases = [
    {
      id: 'ask',
      prompt: 'How?',
      checks: [
        { id: 'names', must: 'npm test' },
        { id: 'code', must: 'first' },
      ],
    },
  ];
  const bench = project({ agent, cases, files: { 'code.txt': 'first\n' } });
  const before = fingerprint(bench.root);
  const child = bench.start('compliance', '--runs', '5');
  await vi.waitFor(() => expect(bench.records()).toHaveLength(8), { timeout: 60_000 });
  return { ...bench, before, process: { child }, letGo: () => writeFileSync(join(bench.shared, 'go'), '') };
}

test.each(['SIGINT', 'SIGKILL'])(
  'after %s a run goes on from its own snapshot, and repeats no trial',
  async (signal) => {
    const { process, before, root, run, read, calls, latest, letGo } = await stalledRun();
    expect((await run('compliance', '--resume')).stderr).toContain('is still going');
    process.child.kill(signal);
    const ended = await process.child;
    letGo();
    if (signal === 'SIGINT') expect([ended.exitCode, JSON.parse(ended.stdout).stopped]).toEqual([130, 'interrupted']);
    else appendFileSync(join(latest(), 'ledger.jsonl'), '{"type":"trial","id":"000');
    expect(fingerprint(root)).toEqual(before);

    writeFiles(root, { 'code.txt': 'second\n', '.agents-bench/cases/all.yaml': ': broken' });
    rmSync(join(root, 'AGENTS.md'));
    const { exitCode, summary } = await run('compliance', '--resume');
    expect([exitCode, summary.stopped, summary.calls, calls()]).toEqual([0, null, 12, 12]);
    expect(summary.results).toMatchObject([
      { present: { assigned: 5, passed: 5 }, hidden: { assigned: 5, failed: 5 } },
      { present: { passed: 5 }, hidden: { passed: 5 } },
    ]);
    expect((await read('verify')).exitCode).toBe(0);
  },
);

test('a run whose reports could not be written is finished by a resume, though the code has changed', async () => {
  const { run, root, latest } = project();
  await run('compliance', '--runs', '1', '--max-calls', '1');
  const page = join(latest(), 'summary.html');
  rmSync(page);
  mkdirSync(page);
  expect((await run('compliance', '--resume')).stderr).toContain('cannot be written');
  rmSync(page, { recursive: true });
  writeFiles(root, { 'new.txt': '' });
  expect((await run('compliance', '--resume')).exitCode).toBe(0);
});

test('a resume that is refused for changed code works once the code is back', async () => {
  const { run, root, latest } = project();
  await run('compliance', '--runs', '1');
  rmSync(join(latest(), 'summary.json'));
  writeFiles(root, { 'new.txt': '' });
  expect((await run('compliance', '--resume')).stderr).toContain('Check out that state again');
  rmSync(join(root, 'new.txt'));
  expect((await run('compliance', '--resume')).exitCode).toBe(0);
});

test('a resume refuses another model or plan, and limits count the whole run', async () => {
  const { run, calls } = project();
  await run('compliance', '--runs', '5', '--max-calls', '3', '--model', 'small');
  expect((await run('compliance', '--resume', '--model', 'large')).stderr).toMatch(/model small; now it is large/);
  expect((await run('compliance', '--resume', '--runs', '9')).exitCode).toBe(2);
  expect((await run('compliance', '--resume', '--max-calls', '6')).summary).toMatchObject({
    calls: 6,
    stopped: 'budget',
  });
  expect((await run('compliance', '--resume')).summary).toMatchObject({ calls: 10, stopped: null });
  expect(calls()).toBe(10);
});

test('a resume does not build on a ledger that was edited', async () => {
  const { run, latest } = project();
  await run('compliance', '--runs', '5', '--max-calls', '4');
  const ledger = join(latest(), 'ledger.jsonl');
  const edited = readFileSync(ledger, 'utf8').replace('"failed"', '"passed"');
  rmSync(ledger);
  writeFileSync(ledger, edited);
  expect(await run('compliance', '--resume')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('damaged'),
  });
});

test.each([
  [['compliance'], ['--min-compliance', '0.9']],
  [['compliance'], ['--timeout', '5']],
  [
    ['compliance', '--case', 'a'],
    ['--case', 'b'],
  ],
  [
    ['compliance', '--check', 'a'],
    ['--check', 'a,b'],
  ],
  [
    ['check', '--min-compliance', '0.5'],
    ['--min-compliance', '0.8'],
  ],
  [
    ['decay', '--depths', '200'],
    ['--max-drop', '0.2'],
  ],
  [
    ['decay', '--depths', '200'],
    ['--depths', '300'],
  ],
])('a resume of %j refuses %j, which it would not honour', async (first, other) => {
  const cases = ['a', 'b'].map((id) => ({ id, prompt: `${id}?`, check: 'npm test' }));
  const { run, calls } = project({ cases, agent: 'exit 77' });
  await run(...first, '--concurrency', '1');
  const refused = await run(first[0], ...other, '--resume');
  expect([refused.exitCode, calls()]).toEqual([2, 1]);
  expect(refused.stderr).toContain(`${other[0]} differs`);
  for (const same of [first, [first[0]]]) expect((await run(...same, '--resume', '--dry-run')).exitCode).toBe(0);
});

test('a resume does not count the trials of another model behind the same name', async () => {
  const agent = `echo "{\\"model\\":\\"$(cat "$SHARED/model")\\"}" >>"$AGENTS_BENCH_EVENTS"; ${OBEDIENT}`;
  const { run, read, shared } = project({ agent });
  writeFiles(shared, { model: 'm1' });
  await run('compliance', '--runs', '5', '--max-calls', '4');
  writeFiles(shared, { model: 'm2' });
  const moved = await run('compliance', '--resume', '--concurrency', '1');
  expect([moved.exitCode, moved.summary.calls, moved.summary.results[0].present.passed]).toEqual([3, 5, 2]);
  expect(moved.stderr).toContain('now m2 answers');
  writeFiles(shared, { model: 'm1' });
  expect((await run('compliance', '--resume')).summary.results[0].present.passed).toBe(5);
  expect((await read('verify')).exitCode).toBe(0);
});

test('the report tells of a program that changed before a resume, and "latest" is the run that went on', async () => {
  const { run, read, root } = project();
  const first = await run('compliance', '--runs', '2', '--max-calls', '1');
  await run('compliance', '--runs', '1');
  writeFiles(root, { '.agents-bench/agent.sh': 'echo npm test' });
  expect((await run('compliance', '--resume')).summary.notes.join()).toContain('3 of its 4 trials ran after that');
  expect((await read('report', 'latest')).summary.run).toBe(first.summary.run);
});

test('the command that resumes a run raises the budget that it met, even one kept from its start', async () => {
  const { run, shared } = project({ agent: `[ -e "$SHARED/in" ] || exit 77; cost 20; ${OBEDIENT}` });
  await run('compliance', '--runs', '5', '--budget', '50', '--concurrency', '1');
  writeFiles(shared, { in: '' });
  // Ten calls of $20, and room for the dearest once more.
  expect((await run('compliance', '--resume', '--concurrency', '1')).stderr).toContain('--resume --budget 220');
});

test.each([
  ['--budget', '1', 'cost 0.4', 'budget'],
  ['--budget', '1', ':', 'budget'],
  ['--max-calls', '2', 'cost 3', 'max-calls'],
])('after %s %s with the agent "%s", the suggested command finishes the run', async (flag, value, price, limit) => {
  const { run, records } = project({ agent: `${price}; ${OBEDIENT}` });
  const { stderr } = await run('compliance', '--runs', '8', flag, value);
  expect(records().at(-1)).toMatchObject({ type: 'stop', limit });
  const { summary } = await run(.../Resume: agents-bench (.*)/.exec(stderr)[1].split(' '));
  expect(summary).toMatchObject({ calls: 16, stopped: null });
});

test('a stop of the first release, which names its limit only in words, still lifts that limit', async () => {
  const { run, latest } = project({ agent: 'exit 77' });
  await run('compliance', '--runs', '2', '--max-calls', '1', '--budget', '9');
  const ledger = new LedgerWriter(latest());
  ledger.recordStop({ reason: 'budget', detail: 'One more trial could pass --max-calls.' });
  const { estimate } = (await run('compliance', '--resume', '--dry-run')).summary;
  expect(estimate.notes).toContain('It stops at $9 (--budget).');
});
