import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { resolveAgents } from '../../src/agents/resolve.js';
import { tempFolder, tempRepo } from '../support/repo.js';
import { benchOn } from '../workspace/trial.js';

/** Gives this test a machine of its own: these variables, these files in HOME, and these shell scripts as programs. */
export function useMachine({ env = {}, home = {}, programs = {} } = {}) {
  const scripts = Object.entries(programs).map(([name, body]) => [
    name,
    `#!/bin/sh\n[ "$1" != --version ] || { echo "${name} 1.2.3"; exit; }\n${body}\n`,
  ]);
  const bin = tempFolder(Object.fromEntries(scripts));
  for (const name of Object.keys(programs)) chmodSync(join(bin, name), 0o755);
  const variables = { PATH: `${bin}:/usr/bin:/bin`, HOME: tempFolder(home), ...env };
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { bin, home: variables.HOME };
}

export async function agentOf(name, settings = {}, root = tempFolder()) {
  const config = { agents: { [name]: { args: [], env: {}, passEnv: [], ...settings } }, share: [], network: [] };
  const [agent] = await resolveAgents({ names: [name], config, root, sandbox: 'none' });
  return agent;
}

/** One call in a workspace without instruction files. */
export async function callOnce(name, settings, { files = {}, ...call } = {}) {
  const root = tempRepo(files);
  const agent = await agentOf(name, settings, root);
  const workspace = await (await benchOn(root, { sandbox: 'none' })).hidden();
  const reply = await agent.call(workspace, {
    prompt: 'Hello.',
    timeoutMs: 60_000,
    trialNumber: 0,
    reach: 'internet',
    ...call,
  });
  return { ...reply, ...reply.transcript, changes: await workspace.changes() };
}
