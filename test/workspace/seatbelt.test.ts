import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openSystemAccess } from '../../src/workspace/isolation/macos.js';
import { orphansIn } from '../../src/workspace/isolation/processes.js';
import { seatbeltProfile } from '../../src/workspace/isolation/seatbelt-profile.js';
import { listeningPorts } from '../../src/workspace/isolation/seatbelt.js';
import { tempFolder } from '../support/repo.js';
import { allows, parseProfile } from './seatbelt-rules.js';

describe('by our reading of its rules, the profile', () => {
  const [modules, copy] = ['/Users/me/repo/node_modules', '/private/var/folders/T/a "b"/files'];
  const files = { readable: [modules], writable: [copy], concealed: ['/Users/me/repo', `${modules}/answers`] };
  const rules = parseProfile(seatbeltProfile(files, { closedPorts: [5432] }));

  test.each([
    ['file-read-data', `${modules}/agent/cli.js`],
    ['file-write-data', `${copy}/repo/a.txt`],
    ['file-write-unlink', `${copy}/repo`],
    ['file-read-data', '/private/var/folders/T'],
    ['file-read-data', '/private/etc/codex/requirements.toml'],
    ['file-read-data', '/Library/Application Support/GeminiCli/settings.json'],
    ['file-write-data', '/dev/ptmx'],
    ['file-write-data', '/dev/fd/2'],
    ['mach-lookup', 'com.apple.cfprefsd.daemon'],
    ['mach-lookup', 'com.apple.cfprefsd.agent'],
    ['user-preference-read', 'com.openai.codex'],
    ['network-outbound', `${copy}/repo/socket`],
    ['network-outbound', 'localhost:3000'],
  ])('allows %s on %s', (operation, subject) => expect(allows(rules, operation, subject)).toBe(true));

  test.each([
    ['file-read-data', '/Users/me/.claude/CLAUDE.md'],
    ['file-read-data', '/Users/me/repo/AGENTS.md'],
    ['file-read-data', `${modules}/answers/fix.js`],
    ['file-read-data', '/private/var/folders/T/other'],
    ['file-read-data', '/Library/Application Support/ClaudeCode/CLAUDE.md'],
    ['file-read-data', '/dev/ttys001'],
    ['file-write-data', '/dev/ttys001'],
    ['file-write-data', `${modules}/agent/cli.js`],
    ['file-write-create', '/private/tmp/a'],
    ['file-write-unlink', copy],
    ['mach-lookup', 'com.apple.SecurityServer'],
    ['user-preference-read', 'com.apple.mail'],
    ['user-preference-write', 'com.openai.codex'],
    ['sysctl-read', 'kern.procargs2.1'],
    ['network-outbound', '/private/var/run/docker.sock'],
    ['network-outbound', 'localhost:5432'],
    ['network-outbound', '10.0.0.5:80'],
  ])('denies %s on %s', (operation, subject) => expect(allows(rules, operation, subject)).toBe(false));
});

test("a launch gets temp and cache folders of its own, a copy of xcrun's cache, and the whole of Xcode", () => {
  const [temp, cache] = [tempFolder({ xcrun_db: 'warm' }), tempFolder()];
  const developerFolder = '/Volumes/Tools/Xcode 26.app/Contents/Developer';
  const { readable, writable, env } = openSystemAccess({ temp, cache, developerFolder }, 'launch');

  expect(readable).toEqual(['/Volumes/Tools/Xcode 26.app']);
  expect(writable).toEqual([temp, cache].map((folder) => join(folder, env.DIRHELPER_USER_DIR_SUFFIX)));
  expect(writable.map((folder) => readdirSync(folder))).toEqual([['xcrun_db'], []]);
  expect(readFileSync(env.xcrun_db, 'utf8')).toBe('warm');
  writeFileSync(env.xcrun_db, 'changed');
  expect(readFileSync(join(temp, 'xcrun_db'), 'utf8')).toBe('warm');
});

test("reads the ports in use from macOS's netstat", () => {
  const netstat = `tcp4  0  0  127.0.0.1.5432   *.*   LISTEN\ntcp6  0  0  ::1.5432  *.*  LISTEN\ntcp46  0  0  *.3000  *.*  LISTEN
tcp4  0  0  127.0.0.1.50000  127.0.0.1.5432  ESTABLISHED`;
  expect(listeningPorts(netstat)).toEqual([5432, 3000]);
});

test("finds a container's orphans in the output of lsof, and spares the user's shell and other containers", () => {
  const processes = [
    [10, 1, '/T/run/1/files/repo'],
    [11, 700, '/T/run/1/files/repo'],
    [12, 1, '/T/run/12/files/repo'],
    [13, 1, '/'],
    [14, 1, '/T/run/1'],
  ];
  const output = processes.map(([pid, parent, folder]) => `p${pid}\nR${parent}\nfcwd\nn${folder}\n`).join('');
  expect(orphansIn('run/1/', output)).toEqual([10, 14]);
});
