import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { listing, sh, trialsOn } from '../trial.js';

const FILES = { 'src/a.ts': 'a\n', '.tool/plugin.js': '', '.gitignore': '.env\n*.tmp\n' };
const write = (...paths) => paths.map((path) => `mkdir -p "$(dirname './${path}')"; echo x >'./${path}'`).join('; ');

export function ignoreTests(sandbox) {
  const trials = (options) => trialsOn(tempRepo(FILES), { sandbox, ...options });

  test('count once the agent adds them by force, whoever made them', async () => {
    const trial = await trials({ prepare: 'echo 0 >built.tmp' });
    expect(listing(await trial(`${write('.env', 'x.tmp')}; git add -f .env`))).toEqual(['added .env']);
    expect(listing(await trial('git add -f built.tmp; git commit -qm x'))).toEqual(['added built.tmp in main']);

    const setup = 'echo 0 >.env; echo 0 >kept.tmp; git add -f kept.tmp';
    const changes = await trial('echo 1 >>.env; echo 1 >kept.tmp; git add -f .env; git commit -qm x', { setup });
    expect(listing(changes)).toEqual(['added .env', 'modified kept.tmp']);
    const replayed = await changes.bench.hidden(setup);
    await replayed.apply(changes.patch);
    expect(await sh(replayed, 'cat .env kept.tmp')).toBe('0\n1\n1');
  });

  test('count where the agent ignored them itself, in a worktree too', async () => {
    const trial = await trials();
    const hide = `${write('src/new.ts', 'scratch/b.ts', ':odd*', 'src/c.tmp', '.env')}
      printf 'scratch/\\n:odd*\\n.env\\n' >>.gitignore; printf 'new.ts\\nc.tmp\\n' >src/.gitignore`;
    const expected = [
      'modified .gitignore',
      'added :odd*',
      'added scratch/b.ts',
      'added src/.gitignore',
      'added src/new.ts',
    ];
    expect(listing(await trial(hide))).toEqual(expected);
    expect(listing(await trial(`${write('src/new.ts')}; echo '*' >src/.gitignore`))).toEqual(expected.slice(-2));
    expect(listing(await trial(`git worktree add -q x; cd x; ${hide}`))).toEqual(
      expected.map((line) => `${line} in x`),
    );
  });

  test("do not count where they are a tool's output, unless the agent wrote them by hand", async () => {
    const trial = await trials();
    const tools = `${write('.some_tool/v/state', '.tool/package.json', '.tool/deps/x.js', 'dist/a.js', 'src/a.pyc')}
      mkdir _site; for n in $(seq 101); do : >_site/$n.html; done
      echo '*' >.some_tool/.gitignore; printf 'deps\\npackage.json\\n.gitignore\\n' >.tool/.gitignore
      printf 'dist\\n*.pyc\\n_site\\n' >>.gitignore`;
    expect(listing(await trial(tools))).toEqual(['modified .gitignore']);
    const isByHand = (path) => ['.some_tool/v/state', 'dist/a.js', '.env'].includes(path);
    expect(listing(await trial(`${tools}; ${write('.env')}`, { isByHand }))).toEqual([
      'modified .gitignore',
      'added .some_tool/v/state',
      'added dist/a.js',
    ]);
  });

  test.for(['git/ignore', 'named'])("do not count where the user's own excludes cover them (%s)", async (name) => {
    const config = tempFolder({ [name]: '\uFEFF*.swp\r\n# private\r\n**/CLAUDE.local.md\r\n*.bak\r\n' });
    if (name === 'named') writeFiles(config, { 'git/config': `[core]\nexcludesFile = ${join(config, name)}\n` });
    vi.stubEnv('XDG_CONFIG_HOME', config);
    vi.stubEnv('HOME', tempFolder());
    const root = tempRepo(FILES);
    writeFiles(root, { '.git/info/exclude': '.mine/\n!kept.bak\n.agents-bench/' });
    const changes = await (await trialsOn(root, { sandbox }))(write('.mine/cache', 'a.swp', 'a.bak', 'kept.bak'));
    expect(listing(changes)).toEqual(['added kept.bak']);
    expect(await sh(changes.workspace, 'git status --short')).toBe('?? kept.bak');
    expect(await sh(changes.workspace, 'cat .git/info/exclude')).not.toMatch(/private|CLAUDE|agents-bench/);
  });
}
