import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { cli, entryPoint } from './support/cli.js';
import { project } from './support/project.js';
import { tempFolder } from './support/repo.js';

const COMMANDS = readdirSync(new URL('../src/commands', import.meta.url)).map((file) => basename(file, '.ts'));

test.each([[[]], [['--help']], [['-h']], [['help']]])('%j lists every command', async (args) => {
  const { exitCode, stdout } = await cli(tempFolder(), args);
  expect(exitCode).toBe(0);
  for (const command of COMMANDS) expect(stdout).toMatch(new RegExp(`^  ${command} +[A-Z]`, 'm'));
});

test.each(COMMANDS)('%s --help has examples, with flags that it lists', async (command) => {
  const { stdout } = await cli(tempFolder(), [command, '--help']);
  const [reference, examples = ''] = stdout.split('\nEXAMPLES\n');
  expect(examples).toContain(`agents-bench ${command}`);
  for (const flag of examples.match(/ --[\w-]+/g) ?? []) expect(reference).toMatch(new RegExp(`${flag}[= \n]`));
});

test.each([
  [['complaince'], 'Did you mean "compliance"?'],
  [['task', '--level', 'L2'], 'Did you mean "tasks"?'],
  [['help', 'decya'], 'Did you mean "decay"?'],
  [['--json', 'rules'], 'Flags go after the command.'],
  [['rules', '--jsno'], '--jsno'],
  [['completion', 'csh'], 'bash, zsh, fish'],
])('%j exits 2', async (args, message) => {
  expect(await cli(tempFolder(), args)).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

describe('with nobody reading its output, as after `| head`', () => {
  async function unread(cwd, args, closed) {
    const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: tempFolder() };
    const child = spawn(process.execPath, [entryPoint, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    for (const stream of closed) child[stream].destroy();
    const [exitCode] = await once(child, 'close');
    return { exitCode, stderr };
  }

  test.each([['--help'], ['rules']])('%s ends quietly', async (word) => {
    expect(await unread(project().root, [word], ['stdout'])).toEqual({ exitCode: 0, stderr: '' });
  });

  test.each([
    ['echo npm test', ['stdout', 'stderr'], 0],
    ['echo make', ['stdout', 'stderr'], 1],
    ['echo make', ['stdout'], 1],
  ])('a gate on `%s` without %j finishes its run and exits %i', async (agent, closed, exitCode) => {
    const { root, read } = project({ agent });
    expect(await unread(root, ['check', '--no-sandbox'], closed)).toMatchObject({ exitCode });
    expect((await read('verify')).exitCode).toBe(0);
  });

  test('bad input still exits 2', async () => {
    expect(await unread(tempFolder(), ['rules'], ['stdout', 'stderr'])).toMatchObject({ exitCode: 2 });
  });
});

test.each([
  ['de', ['decay', 'demo']],
  ['decay --dep', ['--depths']],
  ['decay --runs 5 --mode t', ['turns']],
  ['demo ta', ['tasks']],
  ['tasks --max-', ['--max-calls']],
  ['view ./', []],
])('bash completes "%s"', async (line, expected) => {
  const { stdout: script } = await cli(tempFolder(), ['completion', 'bash']);
  const press = `COMP_WORDS=(agents-bench ${line}); COMP_CWORD=${line.split(' ').length}; _agents_bench; echo "\${COMPREPLY[*]}"`;
  expect((await execa('bash', ['-c', `${script}\n${press}`])).stdout).toBe(expected.join(' '));
});
