import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { entryPoint } from '../../support/cli.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { CLIS, installCli } from './clis.js';

const INSIDE = fileURLToPath(new URL('in-namespace.js', import.meta.url));

/**
 * Runs `agents-bench ...args` with real agent CLIs and a stand-in model, in a network namespace that holds nothing else,
 * with an empty environment and a temp HOME. Returns execa's result, and the `requests` that the model received.
 *
 *     const { stdout, requests } = await benchWithStandIn(root, ['compliance', '--agent', 'codex', '--json'], {
 *       agents: ['codex'],
 *       scripts: [{ when: ['Add a route', 'Never use any'], steps: [{ shell: 'npm test' }, { text: 'Done.' }] }],
 *     });
 *
 * A request gets the first script whose `when` texts it holds, and the answer "OK" if there is none. For the steps, see
 * src/agents/stand-in/types.ts. `home` holds the user's own files, and `env` is laid over each CLI's variables.
 */
export function benchWithStandIn(cwd, args, options) {
  return nodeWithStandIn(cwd, [entryPoint, ...args], options);
}

export async function nodeWithStandIn(cwd, args, { agents, scripts = [], home = tempFolder(), env = {} }) {
  const folders = await Promise.all(agents.map(installCli));
  const variables = Object.assign({}, ...agents.map((agent) => CLIS[agent].env), env);
  const job = join(tempFolder(), 'job.json');
  writeFileSync(job, JSON.stringify({ args, scripts, variables }));
  const result = await execa(
    'bwrap',
    ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent', process.execPath, INSIDE, job],
    {
      cwd,
      reject: false,
      stdin: 'ignore',
      extendEnv: false,
      env: { PATH: [...folders, ...(await toolFolders()), '/usr/bin', '/bin'].join(':'), HOME: home },
    },
  );
  return { ...result, requests: JSON.parse(readFileSync(job, 'utf8')).requests };
}

async function toolFolders() {
  const { stdout } = await execa('sh', ['-c', 'command -v bwrap; command -v git']);
  return [process.execPath, ...stdout.split('\n')].map((program) => dirname(program));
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
