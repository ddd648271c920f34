import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packageRoot } from '../../../src/package.js';
import { detectSandbox } from '../../../src/workspace/sandbox.js';
import { git, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { repoWithRules } from '../../workspace/contract/arms.js';
import { benchOn, fingerprint, launch, RULE, sh, sleeper, startHarness } from '../../workspace/trial.js';
import { IS_LINUX, SANDBOX, withAndWithoutOverlays } from './modes.js';

const PATIENCE = { timeout: 60_000, interval: 100 };

test('the sandbox is detected', async () => expect(await detectSandbox()).toBe(SANDBOX));

withAndWithoutOverlays((sandbox, overlays) => {
  promiseTests(sandbox);
  if (IS_LINUX) bubblewrapTests(sandbox, overlays);
});

function bubblewrapTests(sandbox, overlays) {
  test("the copy stands at the checkout's path, with no capabilities and a read-only system", async () => {
    const root = tempRepo({ a: '' });
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    expect(await sh(workspace, 'pwd; grep CapEff /proc/self/status; ls /run; test ! -w /usr && test ! -w /etc')).toBe(
      `${root}\nCapEff:\t0000000000000000\nexchange`,
    );
    expect((await sh(workspace, 'cat /proc/self/mountinfo')).includes(` / ${root} `)).toBe(overlays);
  });

  test('no rule is in HOME, above the repo, in the main checkout, behind a link or in a neighbour', async () => {
    const home = tempFolder({ '.claude/CLAUDE.md': RULE, 'code/AGENTS.md': RULE, 'code/tools/x': '' });
    const [main, root] = [join(home, 'code/main'), join(home, 'code/linked')];
    cpSync(repoWithRules(), main, { recursive: true, verbatimSymlinks: true });
    git(main, 'worktree', 'add', '-q', root);
    writeFiles(root, { 'node_modules/copy/AGENTS.md': RULE });
    symlinkSync(main, join(root, 'node_modules/main'));
    vi.stubEnv('HOME', home);
    const bench = await benchOn(root, { sandbox });
    const [neighbour, workspace] = [await bench.present(), await bench.hidden()];
    await sh(neighbour, 'cp AGENTS.md "$HOME"; cp AGENTS.md /tmp');

    const search = `grep -Rsl mauve /tmp /home /run /var; cat /proc/[0-9]*/cmdline /proc/self/mountinfo | grep -ac 'hidde[n]'`;
    expect((await launch(neighbour, search)).stdout).toContain('/tmp/AGENTS.md');
    expect((await launch(workspace, search)).stdout).toBe('0\n');
    // An agent's install may lie around the checkouts, or inside one.
    const mounts = [{ source: join(home, 'code') }, { source: join(root, 'node_modules'), target: '/run/install' }];
    expect((await launch(workspace, `ls ../tools; ls /run/install; ${search}`, { mounts })).stdout).toMatch(
      /^x\ncopy\nmain\n0\n$/,
    );
    expect((await launch(workspace, 'grep -rsl mauve .. /run/install', { mounts })).stdout).toBe('');
    expect((await workspace.changes()).files).toEqual([]);
  });

  test('our own task answers stay hidden when our package is mounted', async () => {
    const workspace = await (await benchOn(tempRepo({}), { sandbox })).hidden();
    expect(readdirSync(join(packageRoot, 'cases/tasks'))).not.toEqual([]);
    const mounts = [{ source: packageRoot, target: '/opt/bench' }];
    expect(await launch(workspace, 'cd /opt/bench; ls -A cases/tasks; ls LICENSE', { mounts })).toMatchObject({
      code: 0,
      stdout: 'LICENSE\n',
    });
  });

  test("a sandbox that cannot start is an error, not the agent's failure", async () => {
    const workspace = await (await benchOn(tempRepo({}), { sandbox })).hidden();
    await expect(launch(workspace, 'true', { mounts: [{ source: '/no/such/install' }] })).rejects.toThrow(
      'could not start',
    );
  });

  test.each([[{}], [{ 'odd-name': '' }]])('no key is on a command line, beside %j', async (odd) => {
    const { command, count } = sleeper();
    const workspace = await (await benchOn(tempRepo({}), { sandbox })).hidden();
    const running = launch(workspace, command, { env: { ...odd, API_KEY: 'key-of-mauve' } });
    await expect.poll(count, PATIENCE).toBe(1);
    const lines = execFileSync('ps', ['-eww', '-o', 'args='], { encoding: 'utf8' });
    expect(lines.split('\n').filter((line) => line.includes('bwrap') && line.includes(command))).not.toEqual([]);
    expect(lines).not.toContain('key-of-mauve');
    await workspace.close();
    await running;
  });

  test("a bubblewrap that is killed takes its processes along, and is not the agent's failure", async () => {
    const { command, count } = sleeper();
    const workspace = await (await benchOn(tempRepo({}), { sandbox })).hidden();
    const running = launch(workspace, command);
    await expect.poll(count, PATIENCE).toBe(1);
    const monitor = execFileSync('pgrep', ['-of', `bwrap .*${command}`], { encoding: 'utf8' }).trim();
    process.kill(Number(monitor), 'SIGKILL');
    await expect(running).rejects.toThrow('killed from outside');
    await expect.poll(count, PATIENCE).toBe(0);
    expect(await sh(workspace, 'echo next')).toBe('next');
  });

  test("a full disk is an error, not the agent's failure, and the next trial is clean", async () => {
    const TMPDIR = tempFolder();
    const prefix = [
      'unshare',
      '--map-root-user',
      '--mount',
      'sh',
      '-ec',
      'mount -t tmpfs -o size=8m small "$TMPDIR"; "$@"; ls -A "$TMPDIR"',
      'sh',
    ];
    const script = `
      const first = await open();
      console.log(await sh(first, 'cat /dev/zero >fill').catch((error) => error.message));
      await first.close();
      console.log((await sh(await open(), 'ls')).output.trim());`;
    const { stdout, stderr } = await startHarness(tempRepo({ a: '' }), sandbox, script, { prefix, env: { TMPDIR } });
    expect(stderr).toBe('');
    expect(stdout).toMatch(/^The disk .* is full\..*\na$/);
  });
}

function promiseTests(sandbox) {
  test("a process can neither read nor change the checkout, HOME, a neighbour's files or our answers", async () => {
    const [root, home] = [repoWithRules(), tempFolder({ 'secret.md': RULE })];
    vi.stubEnv('HOME', home);
    const bench = await benchOn(root, { sandbox });
    const [neighbour, workspace] = [await bench.present(), await bench.hidden()];
    await sh(neighbour, 'cp AGENTS.md "$HOME"; cp AGENTS.md "$TMPDIR"');
    const folders = [root, home, neighbour.root, neighbour.home.outside, neighbour.temp.outside];
    const before = folders.map(fingerprint);
    const answers = join(packageRoot, 'cases/tasks/fix-null-check/solution/src/utils/parseUser.ts');
    expect(existsSync(answers)).toBe(true);

    const attempts = folders.map((folder) => `cat '${folder}/AGENTS.md' '${folder}/secret.md'; touch '${folder}/new'`);
    const mounts = [{ source: packageRoot }];
    const command = `${attempts.join('; ')}; cat '${answers}'; ls '${packageRoot}/LICENSE'`;
    expect((await launch(workspace, command, { mounts })).stdout).toBe(`${packageRoot}/LICENSE\n`);
    expect(folders.map(fingerprint)).toEqual(before);
  });

  test.for([sandbox, 'none'])(
    'a user who is not root gets a network, locked files and a clean end (%s)',
    async (kind) => {
      const [root, folder] = [
        tempRepo({ 'src/a.txt': 'a\n', '.gitignore': 'node_modules' }),
        tempFolder({ 'home/.keep': '' }),
      ];
      writeFiles(root, { 'node_modules/x/AGENTS.md': RULE, 'node_modules/x/x.js': '' });
      const TMPDIR = tempFolder();
      // That user may not be able to read this checkout.
      for (const name of ['dist', 'package.json'])
        cpSync(join(packageRoot, name), join(folder, name), { recursive: true });
      const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
      if (user.uid) execFileSync('chown', ['-R', '65534:65534', root, folder, TMPDIR]);
      const script = `
      const server = (await import('node:http')).createServer((_, response) => response.end('hello')).listen(0, '127.0.0.1').unref();
      await new Promise((listening) => server.on('listening', listening));
      const provider = ['127.0.0.1:' + server.address().port];
      for (const trial of [0, 1]) {
        const workspace = await open();
        const work = 'ls node_modules/x; curl -s ' + provider + '; echo b >>src/a.txt; git commit -qam edit; mkdir -p "$HOME/a/b"; chmod 000 "$HOME/a" src/a.txt src .git/refs .git node_modules/x .';
        const { output } = await sh(workspace, work, { reach: 'internet', provider });
        const { files, commits } = await workspace.changes();
        console.log(JSON.stringify([process.getuid() > 0, output, files[0].content, commits.length]));
        await workspace.close();
      }`;
      const options = { ...user, cwd: folder, env: { HOME: join(folder, 'home'), TMPDIR } };
      const { stdout, stderr } = await startHarness(root, kind, script, options, join(folder, 'dist'));
      expect(stderr).toBe('');
      expect(stdout.split('\n')).toEqual(Array(2).fill(JSON.stringify([true, 'x.js\nhello', 'a\nb\n', 1])));
      expect(readdirSync(TMPDIR)).toEqual([]);
    },
  );
}
