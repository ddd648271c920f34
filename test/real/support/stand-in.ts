import { chmodSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { findProgram } from '../../../src/workspace/isolation/toolchains.js';
import { entryPoint } from '../../support/cli.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { CLIS, installCli } from './clis.js';

const INSIDE = fileURLToPath(new URL('in-namespace.js', import.meta.url));
const STAND_IN_PORT = 8787;

/**
 * Runs `agents-bench ...args` with real agent CLIs and a stand-in model, with no way to the internet,
 * an empty environment and a temp HOME. Returns execa's result, and the `requests` that the model received.
 *
 *     const { stdout, requests } = await benchWithStandIn(root, ['compliance', '--agent', 'codex', '--json'], {
 *       agents: ['codex'],
 *       scripts: [{ when: ['Add a route', 'Never use any'], steps: [{ shell: 'npm test' }, { text: 'Done.' }] }],
 *     });
 *
 * A request gets the first script whose `when` texts it holds, and the answer "OK" if there is none. For the steps, see
 * src/agents/stand-in/types.ts and provider-errors.js. `home` holds the user's own files, and `env` is laid over each
 * CLI's variables. On Linux, `mounts` are further arguments for the bubblewrap around it all.
 */
export function benchWithStandIn(cwd, args, options) {
  return nodeWithStandIn(cwd, [entryPoint, ...args], options);
}

export async function nodeWithStandIn(cwd, args, { agents, scripts = [], home = tempFolder(), env = {}, mounts = [] }) {
  const folders = await Promise.all(agents.map(installCli));
  const variables = Object.assign({}, ...agents.map((agent) => CLIS[agent].env), env);
  const {
    prefix,
    port,
    stubs,
    env: offline,
  } = process.platform === 'darwin' ? offlineOnMac(home) : offlineOnLinux(mounts);
  const job = join(tempFolder(), 'job.json');
  writeFileSync(job, JSON.stringify({ args, scripts, variables, port }));
  const [program, ...words] = [...prefix, process.execPath, INSIDE, job];
  const tools = [process.execPath, findProgram('bwrap'), findProgram('git')]
    .filter(Boolean)
    .map((path) => dirname(path));
  const result = await execa(program, words, {
    cwd,
    reject: false,
    stdin: 'ignore',
    extendEnv: false,
    env: { PATH: [...stubs, ...folders, ...tools, '/usr/bin', '/bin'].join(':'), HOME: home, ...offline },
  });
  return { ...result, requests: JSON.parse(readFileSync(job, 'utf8')).requests };
}

function offlineOnLinux(mounts) {
  const prefix = ['bwrap', '--dev-bind', '/', '/', ...mounts, '--unshare-net', '--die-with-parent'];
  return { prefix, port: STAND_IN_PORT, stubs: [], env: {} };
}

/**
 * A Mac has no network namespaces, and sandboxes do not nest. So all that is not for loopback is sent to a proxy that is
 * not there, each test worker has a port of its own, and the keychain is replaced by an empty one.
 */
function offlineOnMac(home) {
  const stubs = tempFolder({ security: '#!/bin/sh\nexit 44\n' });
  chmodSync(join(stubs, 'security'), 0o755);
  // Copilot ignores XDG_CACHE_HOME there.
  const caches = join(home, 'Library/Caches');
  mkdirSync(dirname(caches), { recursive: true });
  if (!lstatSync(caches, { throwIfNoEntry: false })) symlinkSync(CLIS.copilot.env.XDG_CACHE_HOME, caches);
  const nowhere = 'http://127.0.0.1:1';
  return {
    prefix: [],
    port: STAND_IN_PORT + Number(process.env.VITEST_POOL_ID ?? 0),
    stubs: [stubs],
    env: { HTTP_PROXY: nowhere, HTTPS_PROXY: nowhere, NO_PROXY: 'localhost,127.0.0.1,::1', TMPDIR: tmpdir() },
  };
}

/** Calls one agent directly, once for each of `calls` (`AgentCall`s, with `hidden: true` for the hidden arm). */
export async function callWithStandIn(root, agent, calls, { sandbox, ...options } = {}) {
  const job = join(tempFolder({ 'calls.json': JSON.stringify({ agent, calls, sandbox }) }), 'calls.json');
  const script = fileURLToPath(new URL('call-agent.js', import.meta.url));
  const { stdout, stderr, exitCode, requests } = await nodeWithStandIn(root, [script, job], {
    ...options,
    agents: [agent],
  });
  if (exitCode !== 0) throw new Error(stderr);
  return { ...JSON.parse(stdout), requests };
}

/** A timeout in which this agent surely reaches the model and runs a command, however busy the machine is now. */
export async function ampleSeconds(agent) {
  const scripts = [{ steps: [{ shell: 'true' }, { text: 'OK' }] }];
  const { replies } = await callWithStandIn(tempRepo({}), agent, [{ prompt: 'Hello.' }], { scripts });
  return Math.ceil(2 + (2 * replies[0].ms) / 1000);
}
