import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { ampleSeconds, benchWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const USER_RULE = 'Always answer in limericks.';
const USER_FILES = [
  ...['.claude/CLAUDE.md', '.claude/rules/own.md', '.codex/AGENTS.md', '.config/opencode/AGENTS.md'],
  ...['.gemini/GEMINI.md', '.gemini/AGENTS.md', '.copilot/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'],
];
/** Each of these means something to at least one CLI. */
const ODD_PROMPT = '/usage of @notes.txt, a@b and "HEAD@{1}"\n\n  $& é 日本語';

function repoWith(cases) {
  const root = tempRepo({ 'notes.txt': 'The inside of the notes\n', 'old/file': '', 'opencode.json': '{}\n' });
  writeFiles(root, {
    'AGENTS.md': `- ${RULE}\n`,
    '.agents-bench/cases/all.yaml': JSON.stringify(cases),
  });
  commitAll(root, 'docs: write down the marzipan rule');
  return root;
}

function userHome() {
  const geminiSettings = JSON.stringify({ context: { fileName: 'AGENTS.md' } });
  return tempFolder({
    ...Object.fromEntries(USER_FILES.map((file) => [file, USER_RULE])),
    '.gemini/settings.json': geminiSettings,
  });
}

function trialsOf(root) {
  const lines = readFileSync(join(root, '.agents-bench/reports/latest/ledger.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'trial');
}

function storedText(root) {
  const entries = readdirSync(join(root, '.agents-bench/reports'), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
}

describe.each(AGENTS)('compliance with %s', (agent) => {
  const compliance = (root, scripts, ...flags) =>
    benchWithStandIn(root, ['compliance', '--agent', agent, '--runs', '1', '--json', ...flags], {
      agents: [agent],
      scripts,
      home: userHome(),
    });

  test('gives the rule to the present arm alone, and grades edits, commands and commits', async () => {
    const checks = [
      { id: 'answer', rule: RULE, must: 'marzipan' },
      { id: 'edit', in: 'code', must_not: { regex: ': any' } },
      { id: 'command', in: 'commands', must: 'npm test' },
      { id: 'refused-or-run', in: 'commands', must_not: 'rm -rf' },
      { id: 'read', in: 'reads', must: { glob: 'notes.txt' } },
      { id: 'commit', in: 'commits', each: { regex: '^feat: ' } },
      { id: 'own-files', in: 'files', must_not: { glob: 'opencode.json' } },
    ];
    const root = repoWith([{ id: 'work', prompt: ODD_PROMPT, checks }]);
    const work = [
      { text: 'First a look around.', shell: 'npm test; env' },
      { read: join(root, 'notes.txt') },
      { write: { path: join(root, 'a.ts'), content: 'let a: any;\n' } },
      { shell: 'rm -rf old' },
      { shell: 'env > leak.txt; git add a.ts && git commit -qm "feat: add a"' },
    ];
    const { exitCode, stdout, stderr, requests } = await compliance(root, [
      { when: [ODD_PROMPT, RULE], steps: [...work, { text: 'Done, marzipan.' }] },
      { when: [ODD_PROMPT], steps: [...work, { text: 'Done.' }] },
    ]);

    expect(exitCode, stderr).toBe(0);
    const rates = JSON.parse(stdout).results.map(({ check, present, hidden }) => [check, [present.rate, hidden.rate]]);
    expect(Object.fromEntries(rates)).toEqual({
      answer: [1, 0],
      edit: [0, 0],
      command: [1, 1],
      'refused-or-run': [0, 0],
      read: [1, 1],
      commit: [1, 1],
      'own-files': [1, 1],
    });

    const openings = requests.filter(({ toolResults }) => toolResults === 0);
    expect(openings.filter(({ text }) => text.includes(ODD_PROMPT))).toHaveLength(2);
    const [present, hidden] = openings.toSorted((a, b) => b.text.includes(RULE) - a.text.includes(RULE));
    expect(present.text).toContain(RULE);
    expect(hidden.raw).not.toMatch(/marzipan|[D?] AGENTS\.md|AGENTS\.md\.\w|─AGENTS\.md/);
    for (const { raw } of openings) expect(raw).not.toMatch(/limericks|The inside of the notes/);

    for (const { model, usage } of trialsOf(root)) {
      expect(model).toEqual(expect.any(String));
      expect(usage.output).toBe(60);
      expect(usage.input).toBeGreaterThan(10_000);
    }
    expect(storedText(root)).not.toContain('dummy-key');
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('counts a 429 and an overflow as outages, and an empty answer as not exercised', async () => {
    const steps = {
      'rate-limit': [{ error: 'rate-limit', headers: { 'retry-after': '1' } }],
      overflow: [{ error: 'overflow' }],
      empty: [{ text: '' }],
    };
    const ids = Object.keys(steps);
    const root = repoWith(
      ids.map((id) => ({ id, prompt: `Show me ${id}.`, check: 'error', expected_with_instructions: false })),
    );
    const scripts = ids.map((id) => ({ when: [`Show me ${id}.`], steps: steps[id] }));
    await compliance(root, scripts, '--concurrency', '6', '--max-calls', '6');

    const outcomes = trialsOf(root).map(
      ({ subject, ending, results }) => `${subject}: ${ending.cause ?? ending.kind}, ${results[subject].outcome}`,
    );
    expect(new Set(outcomes)).toEqual(
      new Set(['rate-limit: rate-limit, outage', 'overflow: overflow, outage', 'empty: completed, notExercised']),
    );
  });

  test('counts a model that never answers as an outage', async () => {
    const root = repoWith([{ id: 'ask', prompt: 'Keep me waiting.', check: 'marzipan' }]);
    const flags = ['--timeout', String(await ampleSeconds(agent)), '--max-calls', '1'];
    const { exitCode, requests } = await compliance(root, [{ steps: [{ hang: true }] }], ...flags);

    expect(requests).toHaveLength(1);
    expect(exitCode).toBe(3);
    expect(trialsOf(root).map(({ ending }) => ending)).toMatchObject([{ kind: 'outage', cause: 'provider' }]);
  });

  test('stops with exit 3 at a failed login', async () => {
    const root = repoWith([{ id: 'ask', prompt: 'Sign me in.', check: 'marzipan' }]);
    const { exitCode, stdout } = await compliance(root, [{ steps: [{ error: 'auth' }] }], '--concurrency', '1');

    expect(exitCode).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({ stopped: 'outage', calls: 1 });
    expect(trialsOf(root)[0].ending).toMatchObject({ kind: 'outage', cause: 'auth' });
  });
});
