// Runs agents-bench on a stored login, behind a proxy that answers for the providers itself and connects to nothing.
// A refresh token works once, and a refresh revokes the access token before it. Prints what happened as JSON.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { anthropic } from '../../../dist/agents/stand-in/anthropic.js';
import { sendEvents, sendJson } from '../../../dist/agents/stand-in/wire.js';
import { accessToken, LOGINS } from './stored-logins.js';

const { agent, command, expiresAfterAnswers, folder } = JSON.parse(process.argv[2]);
const HOSTS = ['*.anthropic.com', '*.claude.com', '*.openai.com', 'chatgpt.com', '*.googleapis.com'];
const DAY_MS = 86_400_000;
const file = join(homedir(), LOGINS[agent].path);
const seen = { refreshes: 0, refusedRefreshes: 0, answers: 0, models: [] };
let [access, refresh] = [undefined, 'made-up-refresh-0'];

function storeLogin(expiresAt) {
  access = accessToken(randomUUID(), expiresAt);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(LOGINS[agent].of(access, refresh, expiresAt)));
  if (expiresAt < Date.now()) access = undefined;
}

function renew(body, response) {
  if (!body.includes(refresh)) {
    seen.refusedRefreshes++;
    return sendJson(response, 400, { error: 'invalid_grant' });
  }
  seen.refreshes++;
  access = accessToken(randomUUID(), Date.now() + DAY_MS);
  // Google never replaces a refresh token, and its library would not store a new one.
  if (agent !== 'gemini') refresh = `made-up-refresh-${seen.refreshes}`;
  const scope = 'user:inference user:profile';
  sendJson(response, 200, {
    access_token: access,
    id_token: access,
    refresh_token: refresh,
    expires_in: DAY_MS / 1000,
    scope,
  });
}

function answer(url, body, response) {
  const usage = { input: 100, cached: 0, output: 1 };
  if (url.includes('/messages')) {
    seen.models.push(JSON.parse(body).model);
    anthropic.answer({ text: 'OK', usage }, { body: JSON.parse(body), tools: [], id: randomUUID(), response });
  } else if (url.endsWith('/responses')) {
    const item = { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text: 'OK' }] };
    const whole = {
      id: 'resp_1',
      model: 'gpt',
      created_at: 1,
      usage: { input_tokens: 100, output_tokens: 1, total_tokens: 101 },
    };
    sendEvents(response, [
      { type: 'response.created', response: whole },
      { type: 'response.output_item.added', output_index: 0, item: { ...item, content: [] } },
      { type: 'response.output_text.delta', item_id: item.id, delta: 'OK' },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: whole },
    ]);
  } else {
    const candidates = [{ content: { role: 'model', parts: [{ text: 'OK' }] }, finishReason: 'STOP' }];
    sendEvents(response, [
      { response: { candidates, usageMetadata: { promptTokenCount: 100, totalTokenCount: 101 } } },
    ]);
  }
  if (++seen.answers === expiresAfterAnswers) storeLogin(Date.now() - 1000);
}

async function serve(request, response) {
  const { url, headers } = request;
  const body = await text(request);
  if (headers.upgrade) return sendJson(response, 426, {});
  if (url.endsWith('/token')) return renew(body, response);
  if (headers.authorization !== `Bearer ${access}`) {
    return sendJson(response, 401, {
      type: 'error',
      error: { type: 'authentication_error', code: 401, message: 'The token has expired.' },
    });
  }
  if (/\/messages(\?|$)|\/responses$|:streamGenerateContent/.test(url)) return answer(url, body, response);
  if (url.includes('accounts/check'))
    return sendJson(response, 200, {
      accounts: [
        {
          id: 'account-1',
          plan_type: 'pro',
          workspace_backend_origin: 'NO_CONSTRAINT',
          account_routing_override: 'NO_CONSTRAINT',
        },
      ],
    });
  if (url.includes('loadCodeAssist'))
    return sendJson(response, 200, { currentTier: { id: 'standard-tier' }, cloudaicompanionProject: 'project' });
  sendJson(response, 200, {});
}

const [key, certificate, authority] = ['key.pem', 'certificate.pem', 'authority.pem'].map((name) => join(folder, name));
const openssl = (...args) => execa('openssl', ['req', '-x509', '-nodes', '-newkey', 'rsa:2048', ...args]);
await openssl('-subj', '/CN=Test authority', '-keyout', `${authority}.key`, '-out', authority);
await openssl(
  ...[
    '-subj',
    '/CN=Mock provider',
    '-keyout',
    key,
    '-out',
    certificate,
    '-CA',
    authority,
    '-CAkey',
    `${authority}.key`,
  ],
  ...['-addext', 'basicConstraints=CA:FALSE', '-addext', `subjectAltName=${HOSTS.map((host) => `DNS:${host}`)}`],
);
const provider = createTlsServer({ key: readFileSync(key), cert: readFileSync(certificate) }, serve);
const proxy = createServer().on('connect', (_, socket) => {
  socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
  provider.emit('connection', socket);
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');

storeLogin(expiresAfterAnswers ? Date.now() + DAY_MS : Date.now() - 1000);
const env = {
  HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  NODE_EXTRA_CA_CERTS: authority,
  SSL_CERT_FILE: authority,
};
const { exitCode, stdout, stderr } = await execa(process.execPath, command, { env, reject: false, stdin: 'ignore' });
const isLoggedIn = readFileSync(file, 'utf8').includes(refresh);
process.stdout.write(JSON.stringify({ ...seen, isLoggedIn, exitCode, stdout, stderr }), () => process.exit());
