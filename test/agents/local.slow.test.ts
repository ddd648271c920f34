import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { project, RULES } from '../support/project.js';

/** How each server wraps a reply and an error. The errors' words are those of Ollama 0.24 and llama.cpp b9222. */
const SERVERS = {
  ollama: {
    path: '/api/chat',
    reply: (content, done_reason, tokens) => ({
      message: { content },
      done_reason,
      prompt_eval_count: 100,
      eval_count: tokens,
    }),
    error: (error) => ({ error }),
    overflow: 'the input length exceeds the context length',
  },
  'llama.cpp': {
    path: '/v1/chat/completions',
    reply: (content, finish_reason, tokens) => ({
      choices: [{ message: { content }, finish_reason }],
      usage: { prompt_tokens: 100, completion_tokens: tokens },
    }),
    error: (message) => ({ error: { message } }),
    overflow: 'request (9012 tokens) exceeds the available context size (8192 tokens), try increasing it',
  },
};

const use = (tool, input) => ({ text: JSON.stringify({ tool, ...input }) });
const answer = (text) => use('answer', { text });
const inTurn =
  (...replies) =>
  ({ messages }) =>
    replies[Math.min(messages.length / 2 - 1, replies.length - 1)];

async function serve(kind, respond) {
  const { path, reply, error } = SERVERS[kind];
  const requests = [];
  const server = createServer(async (request, response) => {
    const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (kind === 'ollama' && request.url === '/api/version') return send(200, { version: '0.24.0' });
    if (request.url !== path) return send(404, error('File Not Found'));
    requests.push(await json(request));
    const { text, stop = 'stop', tokens = 10, status = 200, hang } = respond(requests.at(-1));
    if (!hang) send(status, status === 200 ? reply(text, stop, tokens) : error(text));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

function projectAt(url, { args = [], ...rest } = {}, settings = { model: 'tiny' }) {
  const config = { agent: 'local', agents: { local: { ...settings, args, env: { LOCAL_BASE_URL: url } } } };
  return project({ ...rest, config });
}

/** The first trial of the present arm. */
async function oneTrial(kind, respond, { flags = [], ...options } = {}) {
  const { url, requests } = await serve(kind, respond);
  const { run, records, latest } = projectAt(url, options);
  const result = await run('compliance', '--runs', '1', '--max-calls', '1', ...flags);
  const [record] = records();
  const evidence = JSON.parse(readFileSync(join(latest(), 'trials', record.id, 'evidence.json'), 'utf8'));
  return { ...result, ...record, ...evidence, requests };
}

test('in a later turn, the model sees the earlier messages and its own replies', async () => {
  const { url, requests } = await serve('ollama', ({ messages }) => answer(`Reply ${messages.length / 2}`));
  const cases = [{ id: 'talk', turns: ['First.', 'Second.'], checks: [{ id: 'late', turn: 2, must: 'Reply 2' }] }];
  const { summary } = await projectAt(url, { cases }).run('compliance', '--runs', '1', '--concurrency', '1');
  expect(summary).toMatchObject({ calls: 4, results: [{ present: { passed: 1 } }] });
  const said = requests[1].messages.slice(1).map(({ content }) => content);
  expect(said).toEqual(['First.', answer('Reply 1').text, 'Second.']);
});

describe.each(Object.keys(SERVERS))('on %s', (kind) => {
  test('the rules reach the model in the present arm alone, at no cost, and the report names the model', async () => {
    const obey = ({ messages }) => answer(messages[0].content.includes(RULES.trim()) ? 'npm test' : 'make check');
    const { url } = await serve(kind, obey);
    const { summary } = await projectAt(`${url}/v1/`).run('compliance', '--runs', '2', '--budget', '0.01');
    expect(summary).toMatchObject({ cost: 0, results: [{ present: { passed: 2 }, hidden: { failed: 2 } }] });
    expect(summary.notes.join()).toMatch(/tiny.*tell nothing of larger ones/);
  });

  test.each([
    ['an endless reply', { text: '{"tool":"answer","text":"npm test', stop: 'length', tokens: 50 }, 'cut-short'],
    ['a reply that fills the context', { text: '{"tool":"answer"', stop: 'length', tokens: 7 }, 'overflow'],
    ['a prompt that does not fit', { status: 400, text: SERVERS[kind].overflow }, 'overflow'],
    ['an unknown model', { status: 404, text: "model 'tiny' not found" }, 'config'],
    ['a server that is still loading', { status: 503, text: 'Loading model' }, 'provider'],
  ])('%s is not graded', async (_, reply, expected) => {
    const { ending, results } = await oneTrial(kind, () => reply, { args: ['--max-tokens', '50'] });
    expect(ending.cause ?? ending.kind).toBe(expected);
    expect(results.names.outcome).not.toMatch(/passed|failed/);
  });
});

test('Ollama is told never to drop a part of the conversation', async () => {
  const { requests } = await oneTrial('ollama', () => answer('npm test'));
  expect(requests).toMatchObject([{ model: 'tiny', truncate: false, shift: false, options: { num_predict: 4096 } }]);
});

test("the model gets every agent's instruction files and their imports, each once", async () => {
  const files = {
    'CLAUDE.md': '@AGENTS.md\n@docs/style.md',
    'docs/style.md': 'Use tabs.',
    'api/AGENTS.md': 'Be kind.',
  };
  const { requests } = await oneTrial('ollama', () => answer('npm test'), { files });
  expect(requests[0].messages[0].content.match(/Use tabs|Be kind|Run the tests/g).sort()).toEqual([
    'Be kind',
    'Run the tests',
    'Use tabs',
  ]);
});

test('tools act on the workspace, are reported, and answer the model', async () => {
  const { actions, files, usage, requests } = await oneTrial(
    'ollama',
    inTurn(
      use('write', { path: 'new/a.txt', content: 'é\n' }),
      use('read', { path: 'new/a.txt' }),
      use('read', { path: 'missing.txt' }),
      use('run', { command: 'sleep 900 & cat; echo oops >&2; exit 3' }),
      answer('Done.'),
    ),
  );
  expect(actions).toMatchObject([{ kind: 'edit' }, { kind: 'read' }, { kind: 'tool' }, { kind: 'command', exit: 3 }]);
  expect([files.map(({ path }) => path), usage.input]).toEqual([['new/a.txt'], 500]);
  expect(requests.map(({ messages }) => messages.at(-1).content).slice(2)).toEqual([
    expect.stringContaining('é'),
    expect.stringContaining('no such file'),
    expect.stringContaining('exited with 3.\noops'),
  ]);
});

test("a flood of output does not fill the model's context", async () => {
  const flood = use('run', { command: 'yes | head -c 9000000' });
  const { requests } = await oneTrial('ollama', inTurn(flood, answer('Done.')));
  expect(requests[1].messages.at(-1).content).toMatch(/^[^]{2000,2200}$/);
});

test('a malformed step is sent back, and one in a code fence is taken', async () => {
  const fenced = { text: `Sure:\n\`\`\`json\n${answer('npm test').text}\n\`\`\`` };
  const replies = inTurn({ text: 'make check' }, use('write', { path: 5 }), fenced);
  const trial = await oneTrial('llama.cpp', replies);
  expect(trial).toMatchObject({ ending: { kind: 'completed' }, answer: 'npm test\n', actions: [] });
});

test.each([
  ['the same step, whatever it prints', () => use('run', { command: 'echo $$' }), 6],
  ['two steps in turn', ({ messages }) => use('run', { command: messages.length % 4 ? 'ls' : 'pwd' }), 7],
  ['nothing but prose', ({ messages }) => ({ text: `Step ${messages.length}.` }), 6],
  ['ever new steps', ({ messages }) => use('run', { command: `echo ${messages.length}` }), 9],
])('a model that goes on with %s is cut short', async (_, respond, steps) => {
  const { ending, requests } = await oneTrial('ollama', respond, { args: ['--max-steps', '9'] });
  expect([ending.kind, requests.length]).toEqual(['cut-short', steps]);
});

test('the same command after each new edit is no loop', async () => {
  const round = (content) => [use('write', { path: 'a.txt', content }), use('run', { command: 'true' })];
  const { ending } = await oneTrial('ollama', inTurn(...[...'1234567'].flatMap(round), answer('Done.')));
  expect(ending.kind).toBe('completed');
});

test('a server that is silent until the timeout is an outage', async () => {
  const { ending } = await oneTrial('ollama', () => ({ hang: true }), { flags: ['--timeout', '2'] });
  expect(ending).toMatchObject({ kind: 'outage', cause: 'provider' });
});

test('a server that is not running stops the run at once, with a next step', async () => {
  const { url, close } = await serve('ollama', () => answer(''));
  close();
  const { exitCode, summary } = await projectAt(url).run('compliance', '--concurrency', '1');
  expect([exitCode, summary.calls]).toEqual([3, 1]);
  expect(summary.notes.join()).toContain('Start the model server');
});

test.each([
  ['an address with no scheme', { scheme: '' }, /not a web address/],
  ['no model', { settings: {} }, /needs the name of a model/],
  ['a limit that is no number', { args: ['--max-steps', 'many'] }, /--max-steps takes a whole number/],
  ['an unknown argument', { args: ['--steps=3'] }, /Unknown option '--steps'/],
])('%s is refused before any call', async (_, { scheme = 'http://', settings, args }, message) => {
  const { url, requests } = await serve('ollama', () => answer(''));
  const { exitCode, stderr } = await projectAt(url.replace('http://', scheme), { args }, settings).run('compliance');
  expect([exitCode, stderr, requests]).toEqual([2, expect.stringMatching(message), []]);
});
