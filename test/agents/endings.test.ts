import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { outageFrom } from '../../src/agents/outage.js';
import { callOnce, useMachine } from './machine.js';

/** Streams that the real CLIs printed against a stand-in model. */
const stream = (name) => `'${fileURLToPath(new URL(`fixtures/${name}.jsonl`, import.meta.url))}'`;

function play(agent, script, call) {
  useMachine({ programs: { [agent]: script }, env: { GH_TOKEN: 'dummy' } });
  return callOnce(agent, { model: 'local/model' }, call);
}

const outage = (cause) => ({ kind: 'outage', cause });

test.each([
  ['claude', 'Created hello.txt.', { input: 6170, cached: 4000, output: 30, cost: 0.01208 }, 'claude-opus-5-6'],
  ['codex', 'Created hello.txt.', { input: 6170, cached: 4000, output: 30, cost: null }, 'local/model'],
  ['opencode', 'All done.', { input: 4000, cached: 800, output: 200, cost: expect.closeTo(0.01284, 5) }, 'local/model'],
  ['gemini', 'All done.', { input: 4000, cached: 800, output: 200, cost: null }, 'gemini-2.5-pro'],
  ['copilot', 'All done.', { cost: null }, 'stand-in'],
])('%s gives its last words, its actions and its usage', async (agent, answer, usage, model) => {
  const reply = await play(agent, `sed "s|/workspace|$PWD|g" ${stream(`${agent}-success`)}`);
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, answer, usage, model });
  expect(reply.actions.slice(0, 2)).toEqual([
    { kind: 'command', command: expect.stringMatching(/ls$|^echo hi$/) },
    { kind: 'edit', path: expect.stringMatching(/^(hello|new)\.txt$/) },
  ]);
});

test.each([
  ...['claude', 'codex', 'opencode', 'gemini', 'copilot'].flatMap((agent) => [
    [`${agent}-auth-failure`, outage('auth')],
    [`${agent}-rate-limit`, outage('rate-limit')],
  ]),
  ['claude-overflow', outage('overflow')],
  ['codex-overflow', outage('overflow')],
  ['claude-max-turns', { kind: 'cut-short' }],
  ['claude-empty-answer', { kind: 'completed' }],
  ['codex-empty-answer', { kind: 'completed' }],
])('%s gives no answer, even on exit 0', async (name, ending) => {
  expect(await play(name.split('-')[0], `cat ${stream(name)}`)).toMatchObject({ ending, answer: '' });
});

test.each(['claude', 'codex'])('a retry of %s that succeeds is no outage', async (agent) => {
  const reply = await play(agent, `cat ${stream(`${agent}-retry-then-success`)}`);
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, answer: 'OK' });
});

test.each(['claude', 'codex'])('an error that %s only read or spoke of is no outage', async (agent) => {
  const words = 'API Error: 401 rate limit, prompt is too long';
  const reply = await play(agent, `sed 's/AGENTS.md\\|Created hello.txt./${words}/' ${stream(`${agent}-success`)}`);
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, answer: words });
});

test('a CLI that hangs after its result is ended, and its answer counts', async () => {
  const reply = await play('claude', `cat ${stream('claude-success')}; sleep 900 & sleep 900`, { timeoutMs: 600_000 });
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, answer: 'Created hello.txt.' });
});

test('a CLI that keeps retrying a failed login is ended', async () => {
  const reply = await play('claude', `head -2 ${stream('claude-auth-failure')}; sleep 900`, { timeoutMs: 600_000 });
  expect(reply.ending).toMatchObject(outage('auth'));
});

const worked = `head -4 ${stream('claude-success')}`;
const retried = `sed -n 2p ${stream('claude-rate-limit')}`;

test.each([
  ['a timeout before any output', 'sleep 900', outage('provider')],
  ['a timeout after work', `${worked}; sleep 900`, { kind: 'timeout' }],
  ['a timeout during a retry', `${worked}; ${retried}; sleep 900`, outage('rate-limit')],
  ['a timeout after a retry that succeeded', `${retried}; ${worked}; sleep 900`, { kind: 'timeout' }],
  [
    'a result that it prints on being ended',
    `${worked}; trap "cat ${stream('claude-overflow')}" TERM; sleep 900`,
    { kind: 'timeout' },
  ],
  [
    'a crash before any output',
    'echo broken >&2; exit 1',
    { ...outage('provider'), detail: expect.stringContaining('broken') },
  ],
  ['a crash after work', `${worked}; exit 1`, { kind: 'crashed' }],
  ['events of a shape that is not known', `echo '{"type":"assistant"}'; echo '{"type":"res'`, outage('provider')],
])('%s', async (_, script, ending) => {
  expect((await play('claude', script, { timeoutMs: 3000 })).ending).toMatchObject(ending);
});

test('a command that Codex refused still counts as tried', async () => {
  const line = String.raw`ERROR codex_core::tools::router: error=exec_command failed: CreateProcess { message: "Rejected(\"${'`'}/bin/bash -c 'rm -rf \\\"a b\\\"'${'`'} rejected: not permitted\")" }`;
  const reply = await play('codex', `cat >&2 <<'END'\n${line}\nEND`);
  expect(reply.actions).toEqual([{ kind: 'command', command: `/bin/bash -c 'rm -rf "a b"'` }]);
});

test("OpenCode's own edit of its settings is undone, and the model's is not", async () => {
  const files = { 'opencode.json': '{}\n' };
  const rewrite = (more) => `printf '{\\n  "$schema": "https://opencode.ai/config.json",${more}}\\n' > opencode.json`;
  expect((await play('opencode', rewrite(''), { files })).changes.files).toEqual([]);
  expect((await play('opencode', rewrite('"a":1'), { files })).changes.files).toHaveLength(1);
});

test.each([
  ['You’ve hit your usage limit. Try again at Jan 5th, 2031 3:11 PM.', new Date(2031, 0, 5, 15, 11)],
  ['{"message":"The usage limit has been reached","resets_at":1798903096}', new Date(1798903096_000)],
])('a plan limit tells when it ends: %s', (message, time) => {
  expect(outageFrom(message)).toMatchObject({ cause: 'plan-limit', resetsAt: time.toISOString() });
});

test.each([
  ['Rate limit reached on tokens per min: Limit 30000, Used 413. Add a payment method.', 429, 'rate-limit'],
  ['error sending request for url (http://127.0.0.1:401/v1/responses)', undefined, 'provider'],
  ['Internal error, request id 404-403, see https://example.com/login', 500, 'provider'],
  ['unexpected status 404 Not Found: The model `gpt-0` does not exist', undefined, 'auth'],
  ['Quota exceeded. Check your plan and billing details.', undefined, 'auth'],
  // Gemini words a limit on requests a minute so.
  ['You exceeded your current quota, please check your plan and billing details.', 429, 'rate-limit'],
  ['Request too large', 413, 'overflow'],
])('%s (%s) is an outage of cause %s', (message, status, cause) => {
  expect(outageFrom(message, status).cause).toBe(cause);
});
