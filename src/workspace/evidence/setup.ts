import { renameSync, statSync } from 'node:fs';
import { fieldsOf } from '../../checkout.js';
import type { GitHooks } from '../manifest.js';
import { COMMIT_DATE } from '../git.js';
import { SetupError } from '../setup-error.js';
import { runShell } from '../shell.js';
import type { Workspace } from '../types.js';
import { checkoutsOf } from './checkouts.js';
import { installHooks } from './hooks.js';
import type { Inspector, StartPoint } from './inspector.js';
import { resetIndex, withStage } from './stage.js';

const TIMEOUT_MINUTES = 10;
const DATES = { GIT_AUTHOR_DATE: COMMIT_DATE, GIT_COMMITTER_DATE: COMMIT_DATE };

/**
 * This script adds what the setup left uncommitted to the last commit, so that the status is clean and nothing points
 * to the change.
 */
const COMMIT_ALL = `theirs -c core.excludesFile="$INNER" add --all
theirs diff-index --cached --quiet HEAD || theirs commit --quiet --amend --no-edit --allow-empty
theirs reflog expire --expire=all --all`;

export interface SetupSteps {
  setup?: string;
  hooks?: GitHooks;
  dirty?: string;
  signal?: AbortSignal;
}

/** Makes a case's starting state, which the agent's changes are measured from. */
export async function setUp(
  workspace: Workspace,
  inspector: Inspector,
  bare: StartPoint,
  { setup, hooks, dirty, signal }: SetupSteps,
): Promise<StartPoint> {
  if (setup !== undefined) await run(workspace, `The setup "${setup}"`, setup, signal);
  if (hooks) await installHooks(inspector, hooks);
  const name = setup === undefined ? 'the git hooks' : `the setup "${setup}"`;
  const clean = setup !== undefined || hooks ? await recordStart(inspector, bare, name, COMMIT_ALL) : bare;
  if (dirty === undefined) return clean;

  await run(workspace, `The "dirty" command "${dirty}"`, dirty, signal);
  const start = await recordStart(inspector, clean, `the "dirty" command "${dirty}"`);
  if (start.commit !== clean.commit)
    throw new SetupError(`The "dirty" command "${dirty}" moved to another commit.`, 'Do that in "setup".');
  const source = 'own diff-tree -r -z --name-only --no-renames "$1" "$2"';
  const changed = fieldsOf(await inspector.output({ source, args: [clean.tree, start.tree] }));
  // Git is later asked about these files, one a line.
  return { ...start, dirtyPaths: changed.filter((path) => !/[\r\n]/.test(path)) };
}

async function run(workspace: Workspace, name: string, command: string, signal?: AbortSignal): Promise<void> {
  const network = { reach: 'internet' as const, provider: [] };
  const timeoutMs = TIMEOUT_MINUTES * 60_000;
  const { code, output } = await runShell(workspace, command, { timeoutMs, network, env: DATES, signal });
  signal?.throwIfAborted();
  if (code === 0) return;
  const how = code === null ? `did not end in ${TIMEOUT_MINUTES} minutes` : `exited with ${code}`;
  throw new SetupError(`${name} ${how}.`, output);
}

async function recordStart(inspector: Inspector, before: StartPoint, maker: string, commit = ''): Promise<StartPoint> {
  const { main } = checkoutsOf(inspector, before);
  resetIndex(inspector, before);
  const source = `set -e
stage
theirs ls-files -z --cached --ignored --exclude-standard | own update-index -z --add --remove --stdin
own write-tree
${commit}
theirs rev-parse HEAD --all`;
  const fixed = await inspector.run(withStage(inspector, main, { source, env: DATES }));
  if (fixed.code !== 0) throw new SetupError(`Git cannot record what ${maker} left.`, fixed.stderr);
  const [tree = '', ...tips] = fixed.stdout.toString().trim().split('\n');
  const index = inspector.controlFile('start-index');
  renameSync(inspector.controlFile('index'), index);
  // The repair of metadata may have dated the setup's files up to a second after the earlier start.
  return {
    tree,
    committedTree: commit ? tree : before.committedTree,
    commit: tips[0]!,
    tips: [...before.tips, ...tips],
    index,
    fixedAt: Math.max(Date.now(), before.fixedAt + 1000),
    readyAt: statSync(index).ctimeMs,
    touched: main.touched,
  };
}
