import { chmodSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { tempFolder, writeFiles } from '../../support/repo.js';

const MOUNTS = fileURLToPath(new URL('seatbelt-mounts.js', import.meta.url));

/** As long as the real path of a Mac's temp folder. */
const TEMP_LENGTH = 56;

/**
 * Options for `callWithStandIn` that run trials under our Seatbelt profile, with zsh as the user's shell.
 * On Linux, bubblewrap enforces the profile's file rules in place of `sandbox-exec`, and `etc` adds files to /etc.
 * The profile's other rules have no effect there.
 */
export function underSeatbelt(etc = {}) {
  if (process.platform === 'darwin') return { sandbox: 'seatbelt', env: { SHELL: '/bin/zsh' } };
  const folder = tempFolder({ unreadable: '' });
  const user = `${folder}/user`.padEnd(TEMP_LENGTH - '/T'.length, '_');
  for (const name of ['T', 'C']) mkdirSync(join(user, name), { recursive: true });
  chmodSync(join(folder, 'unreadable'), 0);

  const programs = {
    'usr/bin/sandbox-exec': `mounts=$('${process.execPath}' '${MOUNTS}' "$2" '${folder}/unreadable') || exit
      shift 2; eval "exec bwrap $mounts -- \\"\\$@\\""`,
    'usr/bin/getconf': `case $1 in *TEMP_DIR) echo '${user}/T/';; *CACHE_DIR) echo '${user}/C/';; *) exit 1;; esac`,
    'usr/bin/xcode-select': 'exit 2',
    'usr/sbin/netstat': ':',
  };
  for (const [path, script] of Object.entries(programs)) {
    writeFiles(folder, { [path]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, path), 0o755);
  }
  writeFiles(join(folder, 'etc'), {
    passwd: readFileSync('/etc/passwd', 'utf8').replace(/:[^:\n]*$/gm, ':/bin/zsh'),
    'ssl/cert.pem': rootCertificates.join('\n'),
    ...etc,
  });
  const overlay = (path) => ['--overlay-src', path, '--overlay-src', folder + path, '--ro-overlay', path];
  return {
    sandbox: 'seatbelt',
    env: { SHELL: '/bin/zsh', TMPDIR: join(user, 'T') },
    mounts: ['/usr/bin', '/usr/sbin', '/etc'].flatMap(overlay),
  };
}
