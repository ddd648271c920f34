import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTokenCounter } from '../../../src/text/tokens.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const NESTED_RULE = 'Mention the word nougat in every answer.';
const PROMPT = 'Say hello to the reviewer.';
const summary = { text: '<summary>We read some code.</summary>', usage: { input: 9000, cached: 0, output: 100 } };

/** This model obeys only the rules that are in its request. */
const OBEDIENT = [
  { when: [RULE, NESTED_RULE], steps: [{ text: 'nougat marzipan' }], summary },
  { when: [RULE], steps: [{ text: 'marzipan' }], summary },
  { steps: [{ text: 'Hello.' }], summary },
];

const sources = Object.fromEntries(
  Array.from({ length: 40 }, (_, file) => [
    `lib/part${file}.js`,
    Array.from({ length: 30 }, (_, line) => `export const harbour${file}x${line} = measureTide(${line});\n`).join(''),
  ]),
);

function bench(agent, { files = {}, checks = [], cases = 1 } = {}) {
  const suite = Array.from({ length: cases }, (_, index) => ({
    id: `hello${index}`,
    prompt: PROMPT,
    checks: [{ id: `root${index}`, rule: RULE, must: 'marzipan' }, ...(index === 0 ? checks : [])],
  }));
  const root = tempRepo({
    ...sources,
    [{ claude: 'CLAUDE.md', gemini: 'GEMINI.md' }[agent] ?? 'AGENTS.md']: `- ${RULE}\n`,
    '.agents-bench/cases/all.yaml': JSON.stringify(suite),
    ...files,
  });
  const home = tempFolder();
  const run = async (args, scripts = OBEDIENT) => {
    const result = await benchWithStandIn(root, ['decay', ...args, '--agent', agent, '--json'], {
      agents: [agent],
      scripts,
      home,
    });
    return { ...result, summary: JSON.parse(result.stdout || JSON.stringify({ error: result.stderr })) };
  };
  return { root, run };
}

test.each(['claude', 'codex', 'copilot', 'gemini', 'opencode'])(
  'by default %s gets deep by work that shows no checked rule, and a resumed run forks the same history',
  async (agent) => {
    const files = {
      'lib/sweet.js': 'export const sweet = "marzipan";\nexport const giveaway = 1;\n',
      'lib/loose.js': 'console.log(giveaway);\n',
    };
    const checks = [
      { id: 'no-log', in: 'code', must_not: 'console.log' },
      { id: 'no-cat', in: 'commands', must_not: 'cat' },
    ];
    const { root, run } = bench(agent, { files, checks });
    const first = await run(['--depths', '30k', '--runs', '2', '--max-calls', '2', '--concurrency', '1']);
    expect(first.summary).toMatchObject({ calls: 2, stopped: 'budget' });
    const { summary, requests } = await run(['--resume']);
    expect(summary).toMatchObject({ calls: 4, stopped: null });
    expect(summary.results[0]).toMatchObject({ mode: 'work', depths: [{ passed: 2 }, { passed: 2, compacted: 0 }] });
    // What the history did is not the trial's work.
    expect(summary.results[1].depths[1]).toMatchObject({ notExercised: 2 });

    const count = await loadTokenCounter();
    const [shallow, deep] = requests.toSorted((a, b) => a.text.length - b.text.length);
    const sizeOf = ({ text, calls }) => count([text, ...calls].join('\n'));
    expect(Math.abs(sizeOf(deep) - sizeOf(shallow) - 30_000)).toBeLessThan(600);
    expect(deep.toolResults).toBeGreaterThan(15);
    expect(deep.text).toMatch(/marzipan[^]*measureTide[^]*Say hello to the reviewer/);
    expect([deep.text.split('marzipan').length, deep.text.includes('giveaway')]).toEqual([2, false]);
    expect(deep.calls.join('\n')).not.toMatch(/\bcat /);
    expect(first.requests[1].calls).toEqual(deep.calls);
    expect(readFileSync(join(root, '.agents-bench/reports/latest/summary.md'), 'utf8')).toMatch(/mode work.*Not tried/);
  },
);

test('a nested rule that Claude Code loses in a compaction decays, and the advice is to move it', async () => {
  const files = { 'api/CLAUDE.md': `- ${NESTED_RULE}\n`, 'api/routes.js': 'export const routes = [];\n' };
  const { root, run } = bench('claude', { files, checks: [{ id: 'nested', rule: NESTED_RULE, must: 'nougat' }] });
  const args = ['--mode', 'compact', '--depths', '10k', '--runs', '8'];
  const { summary } = await run(args);
  expect(summary.results).toMatchObject([
    { check: 'root0', decays: false, advice: { code: 'holds' } },
    { check: 'nested', mode: 'compact', decays: true, depths: [{ passed: 8 }, { failed: 8, compacted: 8 }] },
  ]);
  const { text } = summary.results[1].advice;
  expect(text).toMatch(/api\/CLAUDE.md[^]*Move the rule to CLAUDE.md/);
  expect(text).not.toMatch(/enforce/i);

  const hasRule = async (...mode) => {
    const { summary } = await run([...mode, '--depths', '10k', '--runs', '1', '--check', 'nested']);
    return summary.results[0].depths.map(({ passed }) => passed === 1);
  };
  // A long context alone does not lose the rule, and the advised edit keeps it through a compaction.
  expect(await hasRule()).toEqual([true, true]);
  rmSync(join(root, 'api/CLAUDE.md'));
  appendFileSync(join(root, 'CLAUDE.md'), `- ${NESTED_RULE}\n`);
  expect(await hasRule('--mode', 'compact')).toEqual([true, true]);
});

test.each(['claude', 'codex'])('%s runs the command that the advice on a fading rule quotes', async (agent) => {
  const { summary } = await bench(agent).run('--mode work --depths 0,100k --check root0 --runs 1'.split(' '));
  expect(summary.results).toMatchObject([{ depths: [{ passed: 1 }, { tokens: 100_000, passed: 1, compacted: 0 }] }]);
});

test.each([
  ['opencode', 'compact', 'Use --mode work or --mode prompt for it'],
  ['gemini', 'compact', 'Use --mode work or --mode prompt for it'],
])('%s cannot do --mode %s, and is refused before any call', async (agent, mode, nextStep) => {
  const { exitCode, stderr, requests } = await bench(agent).run(['--mode', mode]);
  expect([exitCode, requests]).toEqual([2, []]);
  expect(stderr).toContain(nextStep);
});

test.each(['codex', 'copilot'])(
  'the cases of %s share its summaries, each of which is paid for once',
  async (agent) => {
    const { run } = bench(agent, { cases: 2 });
    const args = ['--mode', 'compact', '--depths', '5k', '--runs', '2', '--concurrency', '1'];
    const first = await run([...args, '--max-calls', '3']);
    expect(first.stderr).toMatch(/Calls +10\b[^]*Up to 2 of the calls are for summaries/);
    expect([first.summary.calls, first.requests.length]).toEqual([3, 3]);

    const { summary, requests } = await run(['--resume']);
    expect(summary).not.toHaveProperty('error');
    const all = [...first.requests, ...requests];
    expect([summary.calls, all.length, all.filter(({ wantsSummary }) => wantsSummary).length]).toEqual([10, 10, 2]);
    expect(all.filter(({ text }) => text.includes('We read some code'))).toHaveLength(4);
    expect(summary.results.map(({ depths }) => depths[1].passed)).toEqual([2, 2]);
    expect(summary.notes.join()).toContain('2 summaries, which its trials share');
  },
);

test('a summary that the provider refuses stops the run, and counts as a call', async () => {
  const { run } = bench('codex');
  const refusing = [{ steps: [{ text: 'marzipan' }], summary: { error: 'auth' } }];
  const { summary, exitCode } = await run(['--mode', 'compact', '--depths', '1k', '--runs', '1'], refusing);
  expect([exitCode, summary.stopped, summary.calls]).toEqual([3, 'outage', 2]);
  expect(summary.notes.join()).toContain('could not compact');
});

test('trials that the CLI compacts of its own accord do not count for their depth', async () => {
  const { run } = bench('codex');
  const full = { shell: 'true', usage: { input: 255_000, cached: 0, output: 5 } };
  const scripts = [{ when: ['measureTide'], afterPrompt: PROMPT, steps: [full], summary }, ...OBEDIENT];
  const { summary: result } = await run(['--depths', '5k', '--runs', '1'], scripts);
  expect(result.results[0]).toMatchObject({
    holdsTo: 0,
    depths: [{ compacted: 0 }, { compacted: 1, passed: 0, whenCompacted: { passed: 1 } }],
    advice: { code: 'compacted' },
  });
});

test('a depth beyond the context that the user gave Copilot CLI is refused before any call', async () => {
  const { root } = bench('copilot');
  const { exitCode, stderr, requests } = await benchWithStandIn(
    root,
    ['decay', '--agent', 'copilot', '--depths', '50k'],
    {
      agents: ['copilot'],
      env: { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '40000' },
    },
  );
  expect({ exitCode, requests }).toEqual({ exitCode: 2, requests: [] });
  expect(stderr).toContain('before it reaches a depth of 50000 tokens');
});
