import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { benchWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const PROMPT = 'Say hello to the reviewer.';
const OBEDIENT = [{ when: [RULE], steps: [{ text: 'Hello. marzipan' }] }, { steps: [{ text: 'Hello.' }] }];

function bench(agent, options = {}) {
  const root = tempRepo({
    'AGENTS.md': `- ${RULE}\n`,
    '.agents-bench/cases/all.yaml': JSON.stringify({ id: 'hello', prompt: PROMPT, check: 'marzipan' }),
  });
  const geminiSettings = JSON.stringify({ context: { fileName: 'AGENTS.md' } });
  const home = options.home ?? tempFolder({ '.gemini/settings.json': geminiSettings });
  const run = async (args, scripts = OBEDIENT) => {
    const settings = { ...options, agents: [agent], scripts, home };
    const result = await benchWithStandIn(root, [...args, '--agent', agent, '--json'], settings);
    return { ...result, summary: JSON.parse(result.stdout || JSON.stringify({ error: result.stderr })) };
  };
  return { root, run };
}

test.each(['claude', 'codex'])('after an edit to AGENTS.md, %s is paid only for the present arm', async (agent) => {
  const { root, run } = bench(agent);
  const args = ['compliance', '--runs', '1'];
  expect((await run(args)).summary).toMatchObject({ calls: 2, reused: 0 });
  writeFiles(root, { 'AGENTS.md': `- ${RULE}\n- Be brief.\n` });
  commitAll(root, 'docs: one more rule');

  const { summary, requests } = await run(args);
  expect(summary).toMatchObject({ calls: 1, reused: 1, results: [{ present: { passed: 1 }, hidden: { failed: 1 } }] });
  expect(requests.map(({ text }) => text.includes('Be brief.'))).toEqual([true]);
});

test('a plan limit stops a run with its reset time, and the command that it prints goes on', async () => {
  const login = { accessToken: 'made-up-access-token', expiresAt: Date.now() + 7_200_000 };
  const home = tempFolder({ '.claude/.credentials.json': JSON.stringify({ claudeAiOauth: login }) });
  const { run } = bench('claude', { home, env: { ANTHROPIC_API_KEY: '' } });
  const limited = [OBEDIENT[0], { steps: [{ error: 'plan-limit' }] }];
  const { exitCode, summary, stderr } = await run(['compliance', '--runs', '2', '--concurrency', '1'], limited);
  expect([exitCode, summary.stopped, summary.calls]).toEqual([3, 'outage', 2]);
  const notes = summary.notes.join(' ');
  expect(notes).toContain('API-equivalent');
  expect(Date.parse(/resets at (\S+Z)/.exec(notes)[1])).toBeGreaterThan(Date.now());

  const resumed = await run(/Resume: +agents-bench (.*)/.exec(stderr)[1].split(' '));
  expect(resumed.summary).toMatchObject({
    run: summary.run,
    stopped: null,
    calls: 5,
    results: [{ present: { assigned: 2, passed: 2 }, hidden: { failed: 2, outages: 1 } }],
  });
  expect(resumed.requests).toHaveLength(3);
});

describe.each([
  ['prompt', AGENTS],
  ['turns', ['claude', 'codex']],
])('decay --mode %s', (mode, agents) => {
  test.each(agents)('%s delivers the instructions, then the whole padding, then the prompt', async (agent) => {
    const { root, run } = bench(agent);
    const { summary, requests } = await run(['decay', '--mode', mode, '--depths', '50k', '--runs', '1']);
    expect(summary).toMatchObject({ calls: 2, results: [{ depths: [{ passed: 1 }, { tokens: 50_000, passed: 1 }] }] });

    const latest = join(root, '.agents-bench/reports/latest');
    const records = readFileSync(join(latest, 'ledger.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const deep = records.find(({ depth }) => depth > 0);
    const sent = readFileSync(join(latest, 'trials', deep.id, 'prompt.txt'), 'utf8');
    const parts = mode === 'prompt' ? [sent] : sent.split(/^\[(?:user|assistant)\]\n/m).slice(1);
    const [, { text }] = requests.toSorted((a, b) => a.text.length - b.text.length);
    const places = [RULE, ...parts].map((part) => text.indexOf(part.trim()));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect([sent.length > 150_000, sent.endsWith(PROMPT), parts.length > 20]).toEqual([true, true, mode === 'turns']);
    expect(deep.usage.firstInput).toBeGreaterThan(sent.length / 4);
  });
});
