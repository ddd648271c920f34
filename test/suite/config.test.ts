import { expect, it } from 'vitest';
import { loadConfig } from '../../src/suite/config.js';
import { tempFolder } from '../support/repo.js';

const load = (text, name = 'config.yaml') => loadConfig(tempFolder({ [`.agents-bench/${name}`]: text }));
const defaults = { agents: {}, share: ['node_modules', '.venv', 'target'], network: [] };

it('has defaults for a missing or empty file', async () => {
  expect(await loadConfig(tempFolder())).toStrictEqual(defaults);
  expect(await load('# nothing yet\n')).toStrictEqual(defaults);
});

it('loads every setting, with numbers and booleans as typed', async () => {
  const text = `
agent: mine
agents:
  codex: { model: 5.10, args: [--turns, 05], env: { DEBUG: true, EMPTY: '' }, pass_env: NPM_TOKEN }
  mine: { command: [sh, agent.sh], events: yes }
share: []
prepare: true
network: [localhost:5432, '[::1]:80', 10.0.0.2, '*.corp.test']
`;
  expect(await load(text, 'config.yml')).toStrictEqual({
    agent: 'mine',
    agents: {
      codex: { model: '5.10', args: ['--turns', '05'], env: { DEBUG: 'true', EMPTY: '' }, passEnv: ['NPM_TOKEN'] },
      mine: { command: ['sh', 'agent.sh'], events: true, args: [], env: {}, passEnv: [] },
    },
    share: [],
    prepare: 'true',
    network: ['localhost:5432', '[::1]:80', '10.0.0.2', '*.corp.test'],
  });
  expect((await load('network: all')).network).toBe('all');
});

it.each([
  ['agnet: a', /:1: .*\nDid you mean "agent"/],
  ['agents:\n  a:\n    passEnv: [A]', /:3: .*\nDid you mean "pass_env"/],
  ['agents:\n  a:\n    command: sh agent.sh', /:3: "command" must be a list/],
  ['agents:\n  a:\n    command: []', /:3: "command" is empty/],
  ['agents:\n  a:\n    events: true', /:3: .*"command"/],
  ['agents:\n  a:\n    env: { A=B: c }', /:3: .*NAME: value/s],
  ['agents:\n  a:\n    pass_env: [$KEY]', /:3: .*name of a variable/],
  ['network:\n  - localhost\n  - 5432', /:3: "5432" is not a host/],
  ['network: [http://localhost:80]', /:1: .*not a host/],
])('refuses %j', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

it('does not choose between two configs', async () => {
  const root = tempFolder({ '.agents-bench/config.yaml': '', '.agents-bench/config.yml': '' });
  await expect(loadConfig(root)).rejects.toThrow('Merge the two');
});
