import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportsFolderOf } from '../../src/ledger/layout.js';
import { runFoldersIn } from '../../src/ledger/locate.js';
import { measureRun } from '../../src/stored/open.js';
import { trendOf } from '../../src/report/trend/trend.js';
import { cli } from '../support/cli.js';
import { tempFolder, tempRepo, writeFiles } from '../support/repo.js';
import { agentNamed, storeRun } from './runs.js';
import { hostile } from './samples.js';

/** A repo with one run a day. A number stands for a run of one check at that rate. */
function historyOf(...days) {
  const root = tempRepo({ 'AGENTS.md': '- Say yes.\n' });
  const runs = days.map((day, index) => {
    const { rate, runs = 200, ...script } = typeof day === 'number' ? { rate: day } : day;
    const createdAt = new Date(Date.UTC(2026, 2, index + 1)).toISOString();
    const design = { kind: 'check', minCompliance: 0.3, runs };
    return storeRun(reportsFolderOf(root), { checks: [{ id: 'it', present: rate }], createdAt, design, ...script });
  });
  return { root, runs, trend: () => trendOf(runFoldersIn(reportsFolderOf(root)), measureRun) };
}

function dropsIn(...days) {
  const { series, runs } = historyOf(...days).trend();
  return series.flatMap(({ drops }) => drops.map(({ from, to }) => [runs.indexOf(from.run), runs.indexOf(to.run)]));
}

test.each([
  ['73% to 55% on enough trials', [0.73, 0.55], [[0, 1]]],
  [
    'the same on too few',
    [
      { rate: 0.73, runs: 11 },
      { rate: 0.55, runs: 11 },
    ],
    [],
  ],
  ['noise', [0.73, 0.7, 0.75, 0.71], []],
  ['a rise', [0.55, 0.73], []],
  ['one fall, once', [0.9, 0.5, 0.5, 0.5], [[0, 1]]],
  ['a fall behind a small run', [0.9, { rate: 0.6, runs: 2 }, 0.5], [[0, 2]]],
  ['a slow slide', [0.8, 0.74, 0.68], [[0, 2]]],
  ['another agent', [0.9, { rate: 0.1, agents: [agentNamed('codex')] }], []],
  ['a simulated agent of the same name', [0.9, { rate: 0.1, agents: [agentNamed('claude', { simulated: true })] }], []],
  ['trials that were judged again', [0.9, { rate: 0.1, derivedFrom: 'older' }], []],
  ['outages', [0.9, { rate: 'outage' }], []],
])('drops: %s', (_, days, drops) => {
  expect(dropsIn(...days)).toEqual(drops);
});

test.each([
  [{}, []],
  [
    { instructions: [{ path: 'AGENTS.md', text: '# Rules\n\n- Be brief.\n' }] },
    [{ what: 'instructions', patch: expect.stringContaining('+- Be brief.') }],
  ],
  [{ trial: () => ({ model: 'm2' }) }, [{ what: 'model', text: 'the model (m1 to m2)' }]],
  [
    { agents: [agentNamed('claude', { version: '2.0' })] },
    [{ what: 'version', text: expect.stringContaining('1.0 to 2.0') }],
  ],
  [{ checks: [{ id: 'it', present: 0.2, prompts: ['Other.'] }] }, [{ what: 'case' }]],
  [{ checks: [{ id: 'it', present: 0.2, define: { where: 'pytest' } }] }, [{ what: 'case' }]],
  [{ checks: [{ id: 'it', present: 0.2, define: { definedAt: { file: 'moved.yaml' }, minCompliance: 0.5 } }] }, []],
  [{ checks: [{ id: 'it', present: 0.2, followUps: ['Yes.'] }] }, [{ what: 'case' }]],
  [{ snapshots: { repo: 'other' } }, [{ what: 'code' }]],
])('says what changed: %j', (script, changes) => {
  expect(historyOf(0.9, { rate: 0.2, ...script }).trend().series[0].drops[0].changes).toMatchObject(changes);
});

test('an edit to an imported document is a change, and a run that did not record imports shows none', () => {
  const importing = (rate, text) => ({ rate, imports: [{ path: 'docs/rules.md', importedBy: 'AGENTS.md', text }] });
  const changesOf = (...days) => historyOf(...days).trend().series[0].drops[0].changes;
  expect(changesOf(importing(0.9, 'Old.'), importing(0.2, 'New.'))).toMatchObject([{ text: 'docs/rules.md' }]);
  expect(changesOf(0.9, importing(0.2, 'New.'))).toEqual([]);
});

test('drops in one run are one event, which names the rules and says once what changed', async () => {
  const day = (present, more) => ({
    checks: ['Use tabs.', 'Never push.'].map((rule, index) => ({ id: `c${index}`, rule, present })),
    ...more,
  });
  const { root } = historyOf(day(1), day(0.2, { trial: () => ({ model: 'm2' }) }));
  const { stdout } = await cli(root, ['trend']);
  for (const shown of [stdout, readFileSync(join(reportsFolderOf(root), 'trend.html'), 'utf8')]) {
    expect(shown).toMatch(/2 rules dropped in run [^]*Use tabs\.[^]*Never push\./);
    expect(shown.match(/m1 to m2/g)).toHaveLength(1);
  }
});

test('follows tasks too', () => {
  const day = (present) => ({ checks: [], tasks: [{ id: 'fix', present }], design: { runs: 20 } });
  expect(historyOf(day(1), day(0.2)).trend().series).toMatchObject([{ kind: 'task', id: 'fix', drops: [{}] }]);
});

describe('the command', () => {
  test('names and skips each kind of damaged run', async () => {
    const { root, runs } = historyOf(0.73, 0.73, 0.73, 0.73, 0.73, 0.55);
    const edit = (run, name, change) => {
      chmodSync(join(run.folder, name), 0o644);
      writeFileSync(join(run.folder, name), change(readFileSync(join(run.folder, name), 'utf8')));
    };
    edit(runs[1], 'plan.json', (text) => text.slice(0, 50));
    edit(runs[2], 'ledger.jsonl', (text) => `junk\n${text}`);
    edit(runs[3], 'ledger.jsonl', (text) => text.replace('"failed"', '"passed"'));
    rmSync(join(runs[4].folder, 'plan.json'));
    const { exitCode, stdout } = await cli(root, ['trend']);
    expect(exitCode).toBe(0);
    for (const shown of [stdout, readFileSync(join(reportsFolderOf(root), 'trend.html'), 'utf8')]) {
      for (const { name } of runs.slice(1, 5)) expect(shown).toContain(`Skipped damaged run ${name}`);
      expect(shown).toContain('1 of 1 check dropped over 2 runs.');
      expect(shown).toMatch(/from 73% \(146\/200\).* to 55% \(110\/200\)/);
    }
  });

  test('keeps hostile text as text', async () => {
    const day = (present, text) => ({
      checks: [{ id: hostile, present }],
      instructions: [{ path: 'AGENTS.md', text }],
    });
    const { root } = historyOf(day(1, '::error::a\n'), day(0, `::error::a\n${hostile}\n`));
    const { stdout } = await cli(root, ['trend', '--output', 'page.html']);
    const page = readFileSync(join(root, 'page.html'), 'utf8');
    expect(stdout).toContain('+<script>');
    expect(stdout + page).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]|^\s*::/mu);
    expect(page).not.toContain('<script');
  });

  test.each([
    [['--check', 'if'], /Did you mean "it"/],
    [['--output', 'no/such/page.html'], /cannot be written/],
  ])('refuses %j', async (flags, message) => {
    expect(await cli(historyOf(0.9).root, ['trend', '--json', ...flags])).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  test('with no run exits 2', async () => {
    expect((await cli(tempFolder(), ['trend'])).exitCode).toBe(2);
  });
});

describe('check --baseline', () => {
  const judge = ({ root, runs }, baseline = runs[0].name) =>
    cli(root, ['check', 'latest', '--min-compliance', '0.3', '--baseline', baseline, '--json']);

  test('fails a real drop, though the threshold is met', async () => {
    const { exitCode, stdout } = await judge(historyOf(0.73, { rate: 0.55, trial: () => ({ model: 'm2' }) }));
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).results).toMatchObject([
      {
        gate: 'fail',
        baseline: { dropped: true },
        advice: { code: 'dropped', text: expect.stringMatching(/73%.*55%.*m1 to m2/) },
      },
    ]);
  });

  test('passes noise, and an exempt check', async () => {
    expect((await judge(historyOf(0.73, 0.69))).exitCode).toBe(0);
    const checks = [
      { id: 'it', case: 'c', present: 0, define: { minCompliance: 0 } },
      { id: 'other', case: 'c', present: 1 },
    ];
    expect((await judge(historyOf(0.9, { checks }))).exitCode).toBe(0);
  });

  test('refuses a baseline that could not fail', async () => {
    expect((await judge(historyOf(0.9, 0.9), 'latest')).stderr).toMatch(/its own baseline/);
    expect((await judge(historyOf({ rate: 0.9, agents: [agentNamed('codex')] }, 0.9))).stderr).toMatch(
      /no check and agent in common/,
    );
  });

  test('a new run keeps what it needs of its baseline', async () => {
    const root = tempRepo({
      'AGENTS.md': '- Say yes.\n',
      'agent.sh': 'if grep -q yes AGENTS.md || [ $((AGENTS_BENCH_TRIAL % 2)) = 0 ]; then echo yes; else echo no; fi\n',
      '.agents-bench/config.yaml': 'agents:\n  mine: { command: [sh, agent.sh] }\n',
      '.agents-bench/cases/a.yaml': '{ id: it, prompt: Well?, check: "yes" }\n',
    });
    const flags = ['--agent', 'mine', '--no-sandbox', '--runs', '30', '--min-compliance', '0.2', '--json'];
    const first = await cli(root, ['check', ...flags]);
    expect(first.exitCode, first.stderr).toBe(0);
    writeFiles(root, { 'AGENTS.md': '- Say something.\n' });
    const second = await cli(root, ['check', '--baseline', 'latest', ...flags]);
    expect(second.exitCode).toBe(1);
    expect(JSON.parse(second.stdout).results[0].advice.text).toMatch(/100% .* to 50% .*What changed: AGENTS.md\./);
    rmSync(runFoldersIn(reportsFolderOf(root))[0], { recursive: true });
    expect((await cli(root, ['report', '--json'])).stdout).toBe(second.stdout);
  });
});
