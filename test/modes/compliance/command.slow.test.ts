import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../../support/cli.js';
import { fingerprint, OBEDIENT, ONE_CASE, project } from '../../support/project.js';
import { tempFolder, writeFiles } from '../../support/repo.js';

const withCase = (extra) => [{ ...ONE_CASE[0], ...extra }];

test('a rule that is followed only with the file helps, and the summary on stdout is the stored one', async () => {
  const { run, latest, records } = project();
  const { exitCode, summary, stdout } = await run('compliance', '--runs', '6');

  expect(exitCode).toBe(0);
  expect(summary).toMatchObject({ format: 1, mode: 'compliance', calls: 12, stopped: null });
  expect(summary.results).toMatchObject([
    {
      agent: 'mine',
      case: 'ask',
      check: 'names',
      present: { assigned: 6, passed: 6, rate: 1 },
      hidden: { assigned: 6, failed: 6, rate: 0 },
      bucket: 'high',
      effect: 'helps',
      rule: { file: 'AGENTS.md', line: 3 },
    },
  ]);
  expect(`${stdout}\n`).toBe(readFileSync(join(latest(), 'summary.json'), 'utf8'));
  expect(records()).toHaveLength(12);
  expect(readFileSync(join(latest(), 'trials/00001/prompt.txt'), 'utf8')).toBe('How do I run the tests?');
  expect(existsSync(join(latest(), 'snapshots'))).toBe(false);
});

test('adaptive sampling gives the same verdict from the same trials at any concurrency', async () => {
  const agent = `[ $((n % 5)) = 4 ] && sleep 0.2 && echo no && exit; ${OBEDIENT}`;
  const { run } = project({ agent });
  const [serial, parallel] = [
    await run('compliance', '--concurrency', '1'),
    await run('compliance', '--concurrency', '8'),
  ];

  const verdict = ({ summary }) => ({ ...summary.results[0], excerpt: undefined });
  expect(verdict(parallel)).toEqual(verdict(serial));
  expect(serial.summary.calls).toBeLessThan(60);
});

test('wordings take turns, in one order in both arms', async () => {
  const { run, records } = project({ cases: withCase({ prompt: undefined, prompts: ['a?', 'b?', 'c?'] }) });
  await run('compliance', '--runs', '6');
  for (const arm of ['present', 'hidden']) {
    const trials = records().filter((record) => record.arm === arm);
    expect(trials.sort((a, b) => a.slot - b.slot).map(({ wording }) => wording)).toEqual([0, 1, 2, 0, 1, 2]);
  }
});

test('the checkout stays as it was, uncommitted work included', async () => {
  const { run, root } = project({
    agent: 'rm -f AGENTS.md; echo x >draft.txt; git add -A; git commit -qm x; echo done',
  });
  writeFiles(root, { 'draft.txt': 'unsaved', 'AGENTS.md': '- Run the tests, edited.\n' });
  const before = fingerprint(root);
  expect((await run('compliance', '--runs', '2')).exitCode).toBe(0);
  expect(fingerprint(root)).toEqual(before);
});

test('a dry run calls nothing and writes nothing, and prices from earlier runs where there are any', async () => {
  const { run, root, calls } = project({ agent: `cost 0.02; ${OBEDIENT}` });
  const first = await run('compliance', '--runs', '5', '--dry-run');
  expect(first.summary.estimate).toMatchObject({ calls: [10, 10], basis: 'assumed' });
  expect(calls()).toBe(0);
  expect(existsSync(join(root, '.agents-bench/reports'))).toBe(false);

  await run('compliance', '--runs', '1');
  const { estimate } = (await run('compliance', '--runs', '5', '--dry-run')).summary;
  expect(estimate.basis).toBe('measured');
  expect(estimate.cost[1]).toBeCloseTo(0.2);
});

test('a secret that the agent prints, writes and commits reaches no stored file', async () => {
  const agents = { mine: { command: ['sh', '.agents-bench/agent.sh'], pass_env: ['MY_TOKEN'] } };
  const agent = 'echo "$MY_TOKEN" | tee leak.txt; echo "$MY_TOKEN" >&2; git add -A; git commit -qm "$MY_TOKEN"';
  const { root, latest } = project({ agent, config: { agents } });
  const secret = 'tok-4f9a7c1e55d2';
  await cli(root, ['compliance', '--runs', '1', '--no-sandbox'], { MY_TOKEN: secret });

  const stored = readdirSync(latest(), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
  expect(stored).toContain('leak.txt');
  expect(stored).not.toContain(secret);
});

test('checks see a secret, and no excerpt or binary diff keeps it', async () => {
  const env = { MY_TOKEN: 'sk-live-0123456789abcdefghijklmnop' };
  const checks = [
    { id: 'said', must_not: { regex: 'sk-\\w+-' } },
    { id: 'sent', in: 'commands', must_not: { regex: 'sk-\\w+-' } },
    { id: 'cut', in: 'code', must: 'nothing' },
  ];
  const { root, read, latest } = project({
    agent: `echo "$MY_TOKEN"; echo "{\\"command\\":\\"curl $MY_TOKEN\\"}" >>"$AGENTS_BENCH_EVENTS"
      printf "%0280d $MY_TOKEN" 0 >long.txt; { seq 99; printf "\\0$MY_TOKEN"; } >secret.bin; printf '\\0' >plain.bin`,
    cases: withCase({ checks }),
    config: { agents: { mine: { command: ['sh', '.agents-bench/agent.sh'], events: true, env } } },
  });
  const { stdout } = await cli(root, ['compliance', '--runs', '1', '--no-sandbox', '--json']);
  const failed = { present: { failed: 1 } };
  expect(JSON.parse(stdout).results).toMatchObject([failed, failed, failed]);
  expect(stdout + readFileSync(join(latest(), 'ledger.jsonl'), 'utf8')).not.toContain('sk-li');
  expect(readFileSync(join(latest(), 'trials/00001/diff.patch'), 'utf8').match(/(?<= b\/)\w+\.bin/g)).toEqual([
    'plain.bin',
  ]);

  const edited = withCase({ checks: [checks[0], { id: 'new', must_not: { regex: 'sk-' } }] });
  writeFiles(root, { '.agents-bench/cases/all.yaml': JSON.stringify(edited) });
  expect((await read('report', '--regrade')).summary.results).toMatchObject([failed, { present: { notExercised: 1 } }]);
});

test('a moved run still verifies, and rebuilds to the same bytes', async () => {
  const { run, latest, read } = project();
  await run('compliance', '--runs', '2');
  const moved = join(tempFolder(), latest().split('/').at(-1));
  renameSync(latest(), moved);
  const before = readFileSync(join(moved, 'summary.html'), 'utf8');
  expect((await read('report', moved)).exitCode).toBe(0);
  expect(readFileSync(join(moved, 'summary.html'), 'utf8')).toBe(before);
  expect((await read('verify', moved)).exitCode).toBe(0);
});

describe('a starting state', () => {
  test('setup runs in every arm and is never evidence; the agent starts in cwd', async () => {
    const checks = [
      { id: 'sees', must: 'planted' },
      { id: 'changes', in: 'files', each: { glob: 'pkg/mine.txt' } },
    ];
    const { run } = project({
      agent: 'cat seed.txt; touch mine.txt',
      cases: withCase({ setup: 'mkdir pkg && echo planted >pkg/seed.txt', cwd: 'pkg', checks }),
    });
    const { summary } = await run('compliance', '--runs', '1');
    for (const result of summary.results) expect([result.present.passed, result.hidden.passed]).toEqual([1, 1]);
  });

  test('a failing setup is an outage that shows its output and costs no call', async () => {
    const { run, calls } = project({ cases: withCase({ setup: 'echo no such patch; exit 1' }) });
    const { exitCode, summary, stderr } = await run('compliance', '--runs', '2');
    expect([exitCode, calls(), summary.calls]).toEqual([3, 0, 0]);
    expect(summary.results[0].present).toMatchObject({ assigned: 2, outages: 2 });
    expect(stderr).toContain('no such patch');
  });

  test("a case's timeout ends the agent, and is no pass", async () => {
    const { run } = project({ agent: 'echo npm test; sleep 60', cases: withCase({ timeout: 1 }) });
    const { exitCode, summary } = await run('compliance', '--runs', '1');
    expect(exitCode).toBe(3);
    expect(summary.results[0].present).toMatchObject({ assigned: 1, notExercised: 1 });
  });
});

test('what the system refuses is told with a next step, and no stack', async () => {
  const { exitCode, stderr } = await project({ files: { '.agents-bench/reports': '' } }).run('compliance');
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/reports'\nMove what is in the way[^\n]*$/)]);
});

test('an agent that cannot tell its commands is not said to have run none', async () => {
  const { summary } = await project({
    cases: withCase({ checks: [{ id: 'runs', in: 'commands', must: 'npm test' }] }),
    config: { agents: { mine: { command: ['sh', '.agents-bench/agent.sh'] } } },
  }).run('compliance', '--runs', '1');
  expect(summary.results[0].advice.text).toContain('does not report its commands');
});

describe('graders', () => {
  test('a run matcher sees the finished tree, the base commit and the evidence', async () => {
    const run = 'grep -q hello "$BENCH_EVIDENCE" && git cat-file -e "$BENCH_BASE" && test -f made.txt';
    const bench = project({
      agent: '[ -f AGENTS.md ] && touch made.txt; touch other.txt; echo hello',
      cases: withCase({ checks: [{ id: 'made', must: { run } }] }),
    });
    const { summary, stderr } = await bench.run('compliance', '--runs', '2');
    expect(summary.results[0]).toMatchObject({ present: { passed: 2 }, hidden: { failed: 2 } });
    expect(stderr).toContain('already fails the check on the untouched tree');
  });

  test("a judge's calls count against the limits, and it never sees the instructions", async () => {
    const bench = project({
      agent: 'case "$prompt" in *polite*) ls >>"$SHARED/judge";; esac; echo hello',
      cases: withCase({ checks: [{ id: 'tone', must: { judge: 'Is the reply polite?' } }] }),
      files: { 'code.txt': '' },
    });
    const { summary } = await bench.run('compliance', '--runs', '5', '--max-calls', '5');
    expect([summary.calls, bench.calls(), summary.stopped]).toEqual([4, 4, 'budget']);
    expect(readFileSync(join(bench.shared, 'judge'), 'utf8')).toBe('code.txt\ncode.txt\n');
  });
});

describe('bad input exits 2 before any call', () => {
  const bad = (checks) => ({ cases: withCase({ checks }) });
  test.each([
    ['a misspelt key', bad([{ id: 'a', musst: 'x' }]), [], /all\.yaml:\d+.*musst/s],
    ['a duplicate id', { cases: [...ONE_CASE, ...ONE_CASE] }, [], /all\.yaml:\d+: Duplicate/],
    ['a bad regex', bad([{ id: 'a', must: { regex: '(' } }]), [], /all\.yaml:\d+/],
    ['a wrong example', bad([{ id: 'a', must: 'x', examples: { pass: ['y'] } }]), [], /all\.yaml:\d+/],
    ['a linter that is missing', bad([{ id: 'a', must: { run: 'no-such-linter' } }]), [], /exit 127/],
    ['a cwd that is missing', { cases: withCase({ cwd: 'nowhere' }) }, [], /no such folder/],
    ['a failing prepare', { config: { prepare: 'echo broken build; exit 1' } }, [], /broken build/],
    [
      'an agent that is not installed',
      { config: { agents: { mine: { command: ['no-such-agent'] } } } },
      [],
      /not installed/,
    ],
    ['an unknown check', {}, ['--check', 'nmaes'], /Did you mean "names"/],
    ['no runs', {}, ['--runs', '0'], /runs/],
    ['a negative budget', {}, ['--budget=-1'], /budget/],
    ['nothing to resume', {}, ['--resume'], /no unfinished/],
  ])('%s', async (_, setup, args, message) => {
    const { run, calls, root } = project(setup);
    const { exitCode, stdout, stderr } = await run('compliance', ...args);
    expect([exitCode, stdout, calls()]).toEqual([2, '', 0]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(join(root, '.agents-bench/reports/latest'))).toBe(false);
  });

  test('no instruction file', async () => {
    const { run, root } = project();
    rmSync(join(root, 'AGENTS.md'));
    expect(await run('compliance')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no instruction file'),
    });
  });

  test('a folder outside git', async () => {
    const { exitCode, stderr } = await cli(tempFolder(), ['compliance', '--agent', 'mine']);
    expect([exitCode, stderr.includes('git init')]).toEqual([2, true]);
  });
});

test('with no cases, compliance drafts some and says so, and a gate refuses', async () => {
  const { run, root } = project({ cases: [] });
  const { exitCode, summary } = await run('compliance', '--runs', '1');
  // This agent only answers, so the jobs give no drafted check an occasion.
  expect([exitCode, summary.calls > 0]).toEqual([3, true]);
  expect(summary.notes.join()).toContain('nobody has reviewed');
  expect(existsSync(join(root, '.agents-bench/cases'))).toBe(false);
  expect((await run('check')).exitCode).toBe(2);
  expect((await run('compliance', '--min-compliance', '0.8')).exitCode).toBe(2);
  expect((await run('check', 'latest')).exitCode).toBe(2);
});

test('a stale quote warns and names the nearest rule', async () => {
  const { run } = project({
    cases: withCase({ checks: [{ id: 'a', rule: 'Run the specs with npm', must: 'npm test' }] }),
  });
  expect((await run('compliance', '--runs', '1')).stderr).toContain('The nearest is AGENTS.md:3');
});
