import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runShell } from '../../../src/workspace/shell.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { benchOn, detach, fingerprint, launch, sh, sleeper, startHarness } from '../trial.js';

const FILES = { 'src/a.txt': 'a\n', 'b.txt': 'b\n' };
const PATIENCE = { timeout: 60_000, interval: 100 };

export function processTests(sandbox) {
  const open = async () => (await benchOn(tempRepo(FILES), { sandbox })).hidden();

  test('passes a large prompt on stdin, and gives back both outputs and the exit code', async () => {
    const workspace = await open();
    const count = 'wc -c </dev/stdin | tr -d " "; echo "$NAME" >&2; exit 7';
    const exit = await launch(workspace, count, { stdin: 'é'.repeat(500_000), env: { NAME: 'a b' } });
    expect(exit).toEqual({ code: 7, endedBy: null, denied: [], stdout: '1000000\n', stderr: 'a b\n' });
    expect((await launch(workspace, 'cat', { stdin: 'short' })).stdout).toBe('short');
    expect((await launch(workspace, 'cat')).stdout).toBe('');
    expect((await launch(workspace, '', { argv: ['no-such-program'] })).code).toBe(127);
  });

  test.each([[{}], [{ 'odd-name': '$(touch b)', UID: '0' }]])(
    'arguments and variables stay text, beside %j',
    async (odd) => {
      const workspace = await open();
      const texts = ["it's", '$(touch a)`touch a`', 'two\nlines\\', '', ' é\u0081日本 ', '*; exit 9', "' '"];
      const env = { ...odd, ...Object.fromEntries(texts.map((text, index) => [`TEXT_${index}`, text])) };
      const script = `console.log(JSON.stringify(process.argv.slice(1).map((text, at) => [text, process.env['TEXT_' + at]])))`;
      const { stdout } = await launch(workspace, '', { argv: [process.execPath, '-e', script, ...texts], env });
      expect(JSON.parse(stdout)).toEqual(texts.map((text) => [text, text]));
      expect((await workspace.changes()).files).toEqual([]);
      await expect(launch(workspace, 'true', { env: { ...odd, TEXT: 'a\0b' } })).rejects.toThrow(/NUL|null bytes/);
    },
  );

  test('an agent that kills its whole group ends only itself', async () => {
    const workspace = await open();
    expect((await launch(workspace, 'echo first; kill -s KILL 0')).stdout).toBe('first\n');
    expect(await sh(workspace, 'echo second')).toBe('second');
  });

  test("keeps the user's secrets out of the environment", async () => {
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'mauve');
    vi.stubEnv('HTTPS_PROXY', 'http://me:mauve@127.0.0.1:9');
    vi.stubEnv('PIP_INDEX_URL', 'https://me:mauve@index.example');
    vi.stubEnv('TZ', 'Europe/Oslo');
    const env = await sh(await open(), 'env');
    expect(env).toContain('TZ=Europe/Oslo');
    expect(env).not.toContain('mauve');
  });

  test("a process has the user's shell, and a short temp folder that zsh uses too and that goes at the end", async () => {
    const long = join(tempFolder(), 'long'.repeat(20));
    mkdirSync(long);
    const script = `
      const workspace = await open();
      console.log(workspace.temp.outside);
      console.log((await sh(workspace, 'echo "$SHELL"; echo "$TMPDIR"; echo "$TMPPREFIX"')).output);`;
    const { stdout } = await startHarness(tempRepo(FILES), sandbox, script, {
      env: { TMPDIR: long, SHELL: '/bin/sh' },
    });
    const [outside, shell, temp, prefix] = stdout.split('\n');
    expect([shell, prefix]).toEqual(['/bin/sh', `${temp}/zsh`]);
    expect(temp.length).toBeLessThanOrEqual(49);
    expect(existsSync(dirname(outside))).toBe(false);
  });

  test('a timeout asks first, then kills what will not go', async () => {
    const { command, count } = sleeper();
    const workspace = await open();
    const exit = await launch(workspace, `trap 'echo asked' TERM; while :; do ${command} & wait; done`, {
      timeoutMs: 3000,
    });
    expect(exit).toMatchObject({ code: null, endedBy: 'timeout', stdout: 'asked\n' });
    expect(count()).toBe(0);
  });

  test('what the agent left running is gone when its run resolves', async () => {
    const { command, count } = sleeper();
    const exit = await launch(await open(), `${command} & env -i ${command} & ${detach(command)}; echo done`);
    expect(exit).toMatchObject({ code: 0, endedBy: null, stdout: 'done\n' });
    expect(count()).toBe(0);
  });

  test('an abort ends a run, and so does closing', async () => {
    const { command, count } = sleeper();
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    const controller = new AbortController();
    const [first, second] = [await bench.hidden(), await bench.hidden()];
    const runs = [launch(first, command, { signal: controller.signal }), launch(second, command)];
    await expect.poll(count, PATIENCE).toBe(2);
    controller.abort();
    expect(await runs[0]).toMatchObject({ code: null, endedBy: 'abort' });
    await bench.workspaces.close();
    expect(await runs[1]).toMatchObject({ endedBy: 'abort' });
    expect(count()).toBe(0);
    await expect(first.changes()).rejects.toThrow('closed');
  });

  test('a flood of output is cut off', async () => {
    const stdoutFile = join(tempFolder(), 'out');
    const flood = {
      argv: ['head', '-c', '1000000000', '/dev/zero'],
      timeoutMs: 100_000,
      network: { reach: 'nothing' },
    };
    const workspace = await open();
    expect(await workspace.run({ ...flood, stdoutFile, stderrFile: stdoutFile })).toMatchObject({
      endedBy: 'output-limit',
    });
    expect(statSync(stdoutFile).size).toBe(64 * 2 ** 20);
    const { output } = await runShell(workspace, 'echo first; head -c 3000000 /dev/zero; echo last', {
      timeoutMs: 60_000,
    });
    expect(output).toMatch(/^first\n\0+\n\[\d+ bytes left out]\n\0+last\n$/);
  });

  test.for([
    ['deletes its workspace', 'rm -rf "$PWD" "$HOME" "$TMPDIR"', ['deleted b.txt', 'deleted src/a.txt']],
    [
      'locks everything',
      'echo 1 >src/a.txt; mkdir -p "$HOME/x/y"; chmod 000 src/a.txt src .git "$HOME/x" .',
      ['modified src/a.txt'],
    ],
    ['leaves pipes', 'rm b.txt; mkfifo b.txt .gitignore src/.gitattributes', ['deleted b.txt']],
    ['puts a file in place of .git', 'rm -rf .git; echo "gitdir: /" >.git; echo 1 >b.txt', ['modified b.txt']],
    ['makes paths that git refuses', 'mkdir .GIT; echo 1 >.GIT/x; echo 1 >b.txt', ['modified b.txt']],
    [
      'nests folders without end',
      `echo 1 >b.txt; for n in $(seq 40); do mkdir ${'d'.repeat(200)}; cd -P d* || break; done`,
      ['modified b.txt'],
    ],
    // A Mac's disk refuses such a name.
    [
      'names a file in no encoding',
      `printf x >"src/$(printf '\\377')"`,
      process.platform === 'darwin' ? [] : ['added src/\uFFFD'],
    ],
  ])('an agent that %s is read, and the next trial is clean', async ([, command, expected]) => {
    const bench = await benchOn(tempRepo(FILES), { sandbox });
    const workspace = await bench.hidden();
    await launch(workspace, command);
    expect((await workspace.changes()).files.map(({ change, path }) => `${change} ${path}`)).toEqual(expected);
    await workspace.close();
    expect(await sh(await bench.hidden(), 'git status --short; ls -A . src "$HOME" | grep -v : | xargs')).toBe(
      '.git b.txt src a.txt',
    );
  });

  test('after kill -9 the agent ends, the checkout is whole, and the next run clears what was left', async () => {
    const { command, count } = sleeper();
    const [root, env] = [tempRepo(FILES), { TMPDIR: tempFolder() }];
    const before = fingerprint(root);
    const script = `await sh(await open(), ${JSON.stringify(`rm b.txt; ${detach(command)}; ${command}`)}, { reach: 'internet', provider: [] })`;
    const killed = startHarness(root, sandbox, script, { env });
    await expect.poll(count, PATIENCE).toBe(2);

    const beside = await startHarness(root, sandbox, `console.log((await sh(await open(), 'cat b.txt')).output)`, {
      env,
    });
    expect(beside).toMatchObject({ exitCode: 0, stdout: 'b\n' });
    expect(count()).toBe(2);

    killed.kill('SIGKILL');
    await killed;
    // Without bubblewrap, a process that left its group lasts until the next run.
    await expect.poll(count, PATIENCE).toBe(sandbox === 'bubblewrap' ? 0 : 1);
    expect(readdirSync(env.TMPDIR)).toHaveLength(1);
    expect((await startHarness(root, sandbox, '', { env })).exitCode).toBe(0);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
    expect(count()).toBe(0);
    expect(fingerprint(root)).toEqual(before);
  });
}
