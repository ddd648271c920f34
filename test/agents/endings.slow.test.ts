import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { outageFrom } from '../../src/agents/outage.js';
import { expectBusyCall } from './busy-evidence.js';
import { callOnce, useMachine } from './machine.js';
import { recordingOf } from './recordings.js';

/** Streams that the real CLIs printed against a stand-in model. */
const stream = (name) => `'${fileURLToPath(new URL(`fixtures/${name}.jsonl`, import.meta.url))}'`;

function play(agent, script, call) {
  useMachine({ programs: { [agent]: script }, env: { GH_TOKEN: 'dummy' } });
  return callOnce(agent, { model: 'local/model' }, call);
}

const outage = (cause) => ({ kind: 'outage', cause });

const AGENTS = ['claude', 'codex', 'opencode', 'gemini', 'copilot'];

/** Acts out a recorded call: the stored conversation goes into HOME, and the output through `filter`. */
function replay(agent, { inStored = '', filter = 'cat' } = {}) {
  const rewrite = `for file in $(find "$HOME" -name '*.jsonl'); do sed "s|/workspace|$PWD|g; ${inStored}" "$file" >~/next; mv ~/next "$file"; done`;
  return play(
    agent,
    `cp -R '${recordingOf(agent)}/home/.' "$HOME"; ${rewrite}; ${filter} <'${recordingOf(agent)}/stdout.jsonl'`,
  );
}

test.each(AGENTS)('%s gives its last words, its actions, its model and its usage', async (agent) => {
  const reply = await replay(agent);
  // The paths in OpenCode's database are still those of the recording.
  const actions = reply.actions.map((action) => ({ ...action, path: action.path?.replace('/workspace/', '') }));
  expectBusyCall({ ...reply, actions });
  expect(reply.model).toMatch(/claude-opus|gpt-|stand-in|gemini-/);
  // The stand-in answers each of the 13 requests with 10 tokens, a subagent's too.
  expect(reply.usage).toMatchObject({ output: 130, firstInput: expect.any(Number) });
});

test.each([
  ['a renamed field', { inStored: 's/\\"input\\":{/\\"arguments\\":{/' }, 'cannot be read'],
  ['a renamed argument', { inStored: 's/\\"command\\":/\\"line\\":/' }, 'arguments of an unknown form'],
  ['records of a new type', { inStored: 's/\\"type\\":\\"[au][a-z]*\\"/\\"type\\":\\"entry\\"/g' }, 'no conversation'],
  ['an event of another shape', { filter: `sed 's/"message":/"msg":/'` }, 'assistant event'],
])('%s makes the actions unknown, and says why', async (_, damage, reason) => {
  expect(await replay('claude', damage)).toMatchObject({ actions: null, unreadable: expect.stringContaining(reason) });
});

test('usage past the allowance of a plan is marked as paid', async () => {
  const event = '{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","isUsingOverage":true}}';
  const reply = await play('claude', `echo '${event}'; cat ${stream('claude-success')}`);
  expect(reply).toMatchObject({ ending: { kind: 'completed' }, usage: { overage: true, cost: 0.01208 } });
});

test.each([
  ...AGENTS.flatMap((agent) => [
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

test.each([
  ['[API Error: Requests to this API method are blocked.]', { kind: 'outage' }],
  ['[API Error: {"error":{"code":403,"message":"Requests are blocked."}}]', outage('auth')],
  ['The model response was blocked due to safety settings.', { kind: 'cut-short' }],
])("Gemini CLI's error %s is told from a refusal", async (message, ending) => {
  const stats = { total_tokens: 0, input_tokens: 0, cached: 0, models: {} };
  const event = JSON.stringify({ type: 'result', status: 'error', error: { message }, stats });
  expect((await play('gemini', `printf '%s\\n' '${event}'`)).ending).toMatchObject(ending);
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

test('Codex is left to fall back from a server that has no WebSocket', async () => {
  const message =
    'Reconnecting... 2/5 (unexpected status 404 Not Found: File Not Found, url: ws://127.0.0.1:8080/v1/responses)';
  const script = `echo '${JSON.stringify({ type: 'error', message })}'; sleep 4; cat ${stream('codex-success')}`;
  expect((await play('codex', script)).ending).toEqual({ kind: 'completed' });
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
  ['unexpected status 404 Not Found: The model `gpt-0` does not exist', undefined, 'config'],
  ['Quota exceeded. Check your plan and billing details.', undefined, 'auth'],
  // Gemini words a limit on requests a minute so.
  ['You exceeded your current quota, please check your plan and billing details.', 429, 'rate-limit'],
  ['Request too large', 413, 'overflow'],
  ['Your input token count exceeds the limit of 30000 a minute; shorten the context length.', 429, 'rate-limit'],
  ['The context window of this model needs another API key.', 401, 'auth'],
  ['the request exceeds the available context size', 400, 'overflow'],
  ['registry.ollama.ai/library/smollm2:latest does not support tools', 400, 'config'],
])('%s (%s) is an outage of cause %s', (message, status, cause) => {
  expect(outageFrom(message, status).cause).toBe(cause);
});
