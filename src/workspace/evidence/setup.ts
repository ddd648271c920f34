import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { COMMIT_DATE } from '../git.js';
import { SetupError } from '../setup-error.js';
import { runShell } from '../shell.js';
import type { Workspace } from '../types.js';
import type { Inspector, Start } from './inspector.js';

const TIMEOUT_MINUTES = 10;

/** What it left uncommitted goes into the last commit, so that the status is clean and nothing points at the change. */
const FIX_START = `set -e
stage
own write-tree
git add --all
git diff-index --cached --quiet HEAD || git -c core.hooksPath=/dev/null commit --quiet --amend --no-edit --allow-empty
git reflog expire --expire=all --all
git rev-parse HEAD --all`;

/** Runs a case's `setup`, and makes its result the start that the agent's changes are measured from. */
export async function runSetup(
  workspace: Workspace,
  inspector: Inspector,
  before: Start,
  { command, signal }: { command: string; signal?: AbortSignal },
): Promise<Start> {
  const env = { GIT_AUTHOR_DATE: COMMIT_DATE, GIT_COMMITTER_DATE: COMMIT_DATE };
  const network = { reach: 'internet' as const, provider: [] };
  const { code, output } = await runShell(workspace, command, {
    timeoutMs: TIMEOUT_MINUTES * 60_000,
    network,
    env,
    signal,
  });
  signal?.throwIfAborted();
  if (code !== 0) {
    const how = code === null ? `did not end in ${TIMEOUT_MINUTES} minutes` : `exited with ${code}`;
    throw new SetupError(`The setup "${command}" ${how}.`, output);
  }
  const fixed = await inspector.compare(before, inspector.touched(), { source: FIX_START, env });
  if (fixed.code !== 0) throw new SetupError(`What the setup "${command}" left cannot be committed.`, fixed.stderr);
  const [tree = '', ...tips] = fixed.stdout.toString().trim().split('\n');
  const index = join(inspector.slot.control, 'start-index');
  renameSync(join(inspector.slot.control, 'index'), index);
  // `mend` may have dated the setup's files into the second after the earlier start.
  return {
    tree,
    commit: tips[0]!,
    tips: [...before.tips, ...tips],
    index,
    fixedAt: Math.max(Date.now(), before.fixedAt + 1000),
  };
}
