import { renameSync, statSync } from 'node:fs';
import { COMMIT_DATE } from '../git.js';
import { SetupError } from '../setup-error.js';
import { runShell } from '../shell.js';
import type { Workspace } from '../types.js';
import { checkoutsOf } from './checkouts.js';
import type { Inspector, StartPoint } from './inspector.js';
import { resetIndex, withStage } from './stage.js';

const TIMEOUT_MINUTES = 10;

/**
 * This script adds what the setup left uncommitted to the last commit, so that the status is clean and nothing points
 * to the change.
 */
const FIX_START = `set -e
stage
git ls-files -z --cached --ignored --exclude-standard | own update-index -z --add --remove --stdin
own write-tree
git -c core.excludesFile="$INNER" add --all
git diff-index --cached --quiet HEAD || git -c core.hooksPath=/dev/null commit --quiet --amend --no-edit --allow-empty
git reflog expire --expire=all --all
git rev-parse HEAD --all`;

/** Runs a case's `setup`, and makes its result the start that the agent's changes are measured from. */
export async function runSetup(
  workspace: Workspace,
  inspector: Inspector,
  before: StartPoint,
  { command, signal }: { command: string; signal?: AbortSignal },
): Promise<StartPoint> {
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
  const { main } = checkoutsOf(inspector, before);
  resetIndex(inspector, before);
  const fixed = await inspector.run(withStage(inspector, main, { source: FIX_START, env }));
  if (fixed.code !== 0) throw new SetupError(`What the setup "${command}" left cannot be committed.`, fixed.stderr);
  const [tree = '', ...tips] = fixed.stdout.toString().trim().split('\n');
  const index = inspector.controlFile('start-index');
  renameSync(inspector.controlFile('index'), index);
  // The repair of metadata may have dated the setup's files up to a second after the earlier start.
  return {
    tree,
    commit: tips[0]!,
    tips: [...before.tips, ...tips],
    index,
    fixedAt: Math.max(Date.now(), before.fixedAt + 1000),
    readyAt: statSync(index).ctimeMs,
    touched: main.touched,
  };
}
