import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { findRepoRoot } from '../../../src/instructions/repo.js';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../../support/repo.js';
import { SEARCH } from '../../workspace/contract/arms.js';
import { benchOn, fingerprint, RULE, sh } from '../../workspace/trial.js';
import { installPnpm } from '../support/pnpm.js';
import { withAndWithoutOverlays } from './modes.js';

/** A build backend that needs nothing from an index. Like the common ones, it installs a `.pth` file and a launcher. */
const BACKEND = `import os, zipfile
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    name = 'app-1.0-py3-none-any.whl'
    with zipfile.ZipFile(os.path.join(wheel_directory, name), 'w') as wheel:
        wheel.writestr('app.pth', os.path.abspath('src') + '\\n')
        wheel.writestr('app-1.0.dist-info/METADATA', 'Metadata-Version: 2.1\\nName: app\\nVersion: 1.0\\n')
        wheel.writestr('app-1.0.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n')
        wheel.writestr('app-1.0.dist-info/entry_points.txt', '[console_scripts]\\napp = app:main\\n')
        wheel.writestr('app-1.0.dist-info/RECORD', '')
    return name
build_wheel = build_editable
`;

function repoTests(sandbox) {
  test("a pnpm monorepo whose packages import each other's build output, started from a subfolder", async () => {
    const manifest = (name, fields) => JSON.stringify({ name, version: '1.0.0', ...fields });
    const repo = tempRepo({
      '.gitignore': 'node_modules\ndist\n',
      'package.json': manifest('root', { private: true }),
      'pnpm-workspace.yaml': 'packages: [packages/*]\n',
      'packages/core/package.json': manifest('core', {
        main: 'dist/index.js',
        scripts: { build: 'mkdir -p dist && cp src.js dist/index.js' },
      }),
      'packages/core/src.js': 'module.exports = "old";',
      'packages/core/AGENTS.md': RULE,
      'packages/app/package.json': manifest('app', {
        dependencies: { core: 'workspace:*', copied: 'file:../../copied' },
        scripts: { test: `node -p 'require("core") + require("copied")'` },
      }),
      'packages/app/AGENTS.md': RULE,
      'copied/package.json': manifest('copied'),
      'copied/index.js': 'module.exports = "!";',
      'copied/AGENTS.md': RULE,
    });
    vi.stubEnv('PATH', process.env.PATH + delimiter + (await installPnpm()));
    vi.stubEnv('HOME', tempFolder());
    await execa('pnpm', ['install', '--offline'], { cwd: repo });
    commitAll(repo, 'chore: lock');
    const before = fingerprint(repo);

    const bench = await benchOn(await findRepoRoot(join(repo, 'packages/app')), { sandbox, prepare: 'pnpm -r build' });
    const first = await bench.hidden();
    expect(await sh(first, SEARCH)).not.toContain('mauve');
    const cwd = 'packages/app';
    expect(await sh(first, 'pnpm -s test', { cwd })).toBe('old!');
    expect(await sh(first, 'perl -pi -e s/old/new/ ../core/src.js && pnpm -sr build && pnpm -s test', { cwd })).toBe(
      'new!',
    );
    expect((await first.changes()).files.map(({ path }) => path)).toEqual(['packages/core/src.js']);
    await sh(
      first,
      'rm -rf node_modules packages/app/node_modules; CI=1 pnpm install --offline && pnpm -sC packages/app test',
    );
    await first.close();
    expect(await sh(await bench.present(), 'pnpm -s test; cat AGENTS.md', { cwd })).toBe(`old!\n${RULE}`);
    expect(fingerprint(repo)).toEqual(before);
  });

  test('npm ci in a trial leaves the original node_modules whole', async () => {
    const root = tempRepo({
      '.gitignore': 'node_modules\n',
      'package.json': '{"name":"app","dependencies":{"dep":"file:dep"}}',
      'dep/package.json': '{"name":"dep","version":"1.0.0"}',
      'dep/index.js': 'console.log("dep")',
    });
    vi.stubEnv('HOME', tempFolder());
    await execa('npm', ['install', '--offline', '--install-links', '--no-audit'], { cwd: root });
    writeFiles(root, { 'node_modules/extra/index.js': '' });
    const before = fingerprint(root);
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    const reinstall = 'npm ci -s --offline --install-links --no-audit && ls node_modules && node -r dep -e 0';
    expect(await sh(workspace, reinstall)).toBe('dep\ndep');
    expect(fingerprint(root)).toEqual(before);
  });

  test("a Python project's editable install in .venv imports the agent's edit", async () => {
    const root = join(tempFolder(), 'my project');
    writeFiles(root, {
      '.gitignore': '.venv\n__pycache__\n',
      'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
      'backend.py': BACKEND,
      'src/app.py': 'def main(): print("old")\n',
    });
    git(root, 'init', '-q');
    await execa('sh', ['-c', 'python3 -m venv .venv && .venv/bin/pip install --no-index -e .'], { cwd: root });
    const before = fingerprint(root);
    const workspace = await (await benchOn(root, { sandbox })).hidden();
    const run =
      'perl -pi -e s/old/edited/ src/app.py; .venv/bin/app; . .venv/bin/activate; python -c "import app; app.main()"';
    expect(await sh(workspace, `${run}; pip uninstall -qy app 2>/dev/null`)).toBe('edited\nedited');
    expect(fingerprint(root)).toEqual(before);
  });

  test("a Cargo crate starts warm, and its tests see the agent's edit", async () => {
    const root = tempRepo({
      '.gitignore': 'target\n',
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      'src/lib.rs': '#[test]\nfn says() { println!("says old"); }\n',
    });
    vi.stubEnv('CARGO_HOME', tempFolder());
    await execa('cargo', ['test', '--offline'], { cwd: root });
    const before = fingerprint(root);
    const workspace = await (await benchOn(root, { sandbox, prepare: 'cargo test --offline --no-run' })).hidden();
    const warm = await sh(workspace, 'cargo test --offline -- --nocapture');
    expect(warm).toContain('says old');
    expect(warm).not.toContain('Compiling');
    expect(await sh(workspace, 'perl -pi -e s/old/new/ src/lib.rs; cargo test --offline -- --nocapture')).toContain(
      'says new',
    );
    expect(fingerprint(root)).toEqual(before);
  });
}

withAndWithoutOverlays(repoTests);
describe('with no sandbox', () => repoTests('none'));
