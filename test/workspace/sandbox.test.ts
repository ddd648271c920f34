import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findToolchains, managerVariables } from '../../src/workspace/isolation/toolchains.js';
import { detectSandbox } from '../../src/workspace/sandbox.js';
import { tempFolder } from '../support/repo.js';

afterEach(() => vi.unstubAllEnvs());

test.runIf(process.platform === 'linux')('without a working bubblewrap, says what to do', async () => {
  vi.stubEnv('PATH', tempFolder());
  await expect(detectSandbox()).rejects.toThrow(/sudo apt install bubblewrap.*--no-sandbox/);

  const refusing = '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1';
  const folder = tempFolder({ bwrap: refusing, nsenter: refusing });
  for (const name of ['bwrap', 'nsenter']) chmodSync(join(folder, name), 0o755);
  vi.stubEnv('PATH', folder);
  await expect(detectSandbox()).rejects.toThrow(/uid map: Permission denied\nIt needs user namespaces/);
});

test('toolchains are the installs on PATH, never HOME, its data or the checkout', () => {
  const files = ['.local/bin/x', '.local/lib/x', 'bin/x', 'lib/x', '.nvm/v20/bin/x', '.nvm/v20/lib/x', '.cargo/bin/x'];
  const home = tempFolder(
    Object.fromEntries([...files, '.cargo/credentials.toml', 'code/repo/bin/x'].map((path) => [path, ''])),
  );
  const onPath = ['', '.local/bin', 'bin', '.nvm/v20/bin', '.cargo/bin', 'code', 'code/repo/bin', 'absent'];
  vi.stubEnv('HOME', home);
  vi.stubEnv('PATH', onPath.map((path) => join(home, path)).join(':'));
  expect(findToolchains(join(home, 'code/repo'), []).filter((path) => path.startsWith(home))).toEqual(
    ['.local/bin', 'bin', '.nvm/v20', '.cargo/bin'].map((path) => join(home, path)),
  );
});

test('a tool manager is found where a Mac keeps it', () => {
  const home = tempFolder({ 'Library/Caches/ms-playwright/chromium': '' });
  vi.stubEnv('HOME', home);
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', undefined);
  expect(managerVariables().PLAYWRIGHT_BROWSERS_PATH).toBe(join(home, 'Library/Caches/ms-playwright'));
});
