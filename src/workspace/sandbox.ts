import { messageOf, UserError } from '../errors.js';
import { outputOf } from '../program.js';
import { probe } from './isolation/bubblewrap.js';
import { seatbeltProfile } from './isolation/seatbelt-profile.js';
import { SANDBOX_EXEC } from './isolation/seatbelt.js';
import { findProgram } from './isolation/toolchains.js';
import type { SandboxKind } from './types.js';

const OR_WITHOUT = 'Or pass --no-sandbox to let agents run unconfined, in a copy of the repo.';

/** Returns this machine's kind of sandbox, after checking that it works. */
export async function detectSandbox(): Promise<SandboxKind> {
  if (process.platform === 'linux') return detectBubblewrap();
  if (process.platform === 'darwin') return detectSeatbelt();
  throw new UserError(`There is no sandbox for ${process.platform}.`, 'Use Linux or macOS; on Windows, use WSL 2.');
}

async function detectBubblewrap(): Promise<SandboxKind> {
  for (const [program, name] of Object.entries({ bwrap: 'bubblewrap', nsenter: 'util-linux' })) {
    if (findProgram(program)) continue;
    throw new UserError(
      `The sandbox needs ${name}, and "${program}" is not on your PATH.`,
      `Install it: sudo apt install ${name} (or dnf install, or pacman -S). ${OR_WITHOUT}`,
    );
  }
  const failure = await probe(['--unshare-net'], ':');
  if (failure === undefined) return 'bubblewrap';
  throw new UserError(
    `bubblewrap cannot make a sandbox here: ${failure}`,
    'It needs user namespaces. On Ubuntu 24.04 or later: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0. ' +
      `In Docker: start the container with --privileged. ${OR_WITHOUT}`,
  );
}

async function detectSeatbelt(): Promise<SandboxKind> {
  // With a folder to write to and a port to close, the profile holds every kind of rule.
  const profile = seatbeltProfile(
    { readable: [], writable: ['/private/var/empty'], concealed: [] },
    { closedPorts: [1] },
  );
  try {
    await outputOf(SANDBOX_EXEC, ['-p', profile, '/usr/bin/true'], { cwd: '/' });
    return 'seatbelt';
  } catch (error) {
    throw new UserError(
      `Seatbelt cannot make a sandbox here: ${messageOf(error)}`,
      `Sandboxes do not nest: start agents-bench from a plain terminal. ${OR_WITHOUT}`,
    );
  }
}
