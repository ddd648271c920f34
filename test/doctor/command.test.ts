import { expect, test } from 'vitest';
import { useMachine } from '../agents/machine.js';
import { cli } from '../support/cli.js';
import { git, tempRepo } from '../support/repo.js';

const repoWith = (config, more) =>
  tempRepo({ 'AGENTS.md': '- Never use `any`.\n', '.agents-bench/config.yaml': config, ...more });
const MINE = 'agents: { mine: { command: [sh, -c, "touch $HOME/called"] } }\n';
const doctor = (root, ...flags) => cli(root, ['doctor', '--no-sandbox', '--agent', 'mine', ...flags]);

test('says that nothing can be proven of a command agent, and leaves the checkout alone', async () => {
  const root = repoWith(MINE);
  const { exitCode, stdout } = await doctor(root, '--json');

  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).agents).toMatchObject([{ agent: 'mine', version: null, proven: false, undelivered: [] }]);
  expect((await doctor(root)).stdout).toContain('No proof can be made');
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test.each([
  ['a failing prepare', `${MINE}prepare: echo no compiler; exit 1`, {}, 'no compiler'],
  ['a broken case', MINE, { '.agents-bench/cases/a.yaml': 'id: a\npromt: Hi\ncheck: x\n' }, 'a.yaml:2'],
])('%s is exit 2', async (_, config, files, message) => {
  const { exitCode, stdout, stderr } = await doctor(repoWith(config, files), '--json');
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toContain(message);
});

test("a CLI that does not start is exit 3, and was given none of the user's keys", async () => {
  const { bin } = useMachine({ programs: { claude: 'echo "key $ANTHROPIC_API_KEY, $MY_TOKEN." >&2; exit 1' } });
  const env = { PATH: `${bin}:/usr/bin:/bin`, ANTHROPIC_API_KEY: 'real-looking-key', MY_TOKEN: 'real-looking-token' };
  const root = repoWith('agents: { claude: { pass_env: [MY_TOKEN] } }');
  const { exitCode, stdout } = await cli(root, ['doctor', '--no-sandbox', '--agent', 'claude', '--json'], env);

  expect(exitCode).toBe(3);
  expect(JSON.parse(stdout).agents).toMatchObject([
    { proven: false, problems: [expect.stringContaining('key dummy, .')] },
  ]);
});
