import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { seatbeltProfile } from '../../src/workspace/isolation/seatbelt-profile.js';
import { listeningPorts } from '../../src/workspace/isolation/seatbelt.js';
import { findToolchains } from '../../src/workspace/isolation/toolchains.js';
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

test('the Seatbelt profile denies by default, quotes paths, and hides answers inside an allowed install', () => {
  const modules = '/Users/me/repo/node_modules';
  const files = { readable: [modules], writable: ['/tmp/a "b"'], concealed: ['/Users/me/repo', `${modules}/answers`] };
  const rules = seatbeltProfile(files, { closedPorts: [5432] }).split('\n');
  const lastOn = (path) =>
    rules.findLast((rule) => [...rule.matchAll(/subpath "(.*?)"\)/g)].some(([, folder]) => path.startsWith(folder)));
  expect(rules[1]).toBe('(deny default)');
  expect(lastOn('/Users/me/.claude/CLAUDE.md')).toBeUndefined();
  expect(lastOn('/Users/me/repo/AGENTS.md')).toMatch(/^\(deny file-read/);
  expect(lastOn(`${modules}/agent/cli.js`)).toMatch(/^\(allow file-read\* \(/);
  expect(lastOn(`${modules}/answers/fix.js`)).toMatch(/^\(deny file-read/);
  expect(rules).toContain('(allow file-read* file-write* (subpath "/tmp/a \\"b\\""))');
  expect(rules.at(-1)).toBe('(deny network-outbound (remote ip "localhost:5432"))');
});

test("reads the ports in use from macOS's netstat", () => {
  const netstat = `tcp4  0  0  127.0.0.1.5432   *.*   LISTEN\ntcp6  0  0  ::1.5432  *.*  LISTEN\ntcp46  0  0  *.3000  *.*  LISTEN
tcp4  0  0  127.0.0.1.50000  127.0.0.1.5432  ESTABLISHED`;
  expect(listeningPorts(netstat)).toEqual([5432, 3000]);
});
