import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findInstructions } from '../../src/instructions/find.js';
import { runShell } from '../../src/workspace/shell.js';
import { takeSnapshot } from '../../src/workspace/snapshot.js';
import { openWorkspaces } from '../../src/workspace/workspaces.js';
import { tempFolder } from '../support/repo.js';

export const RULE = 'Always wear the mauve hat';
export const HIDDEN = { name: 'hidden', files: [] };
export const INTERNET = { reach: 'internet', provider: [] };

/** Workspaces on a repo, as a run would open them. They are closed when the test ends. */
export async function benchOn(root, { snapshot: snapshotOptions, ...options }) {
  const { files } = await findInstructions(root);
  const instructionPaths = files.map(({ path }) => path);
  const snapshot = await takeSnapshot({ root, into: tempFolder(), instructionPaths, ...snapshotOptions });
  const share = ['node_modules', '.venv', 'target'];
  const workspaces = await openWorkspaces({ snapshot, root, share, network: [], ...options });
  onTestFinished(() => workspaces.close());
  return {
    snapshot,
    workspaces,
    present: (setup) => workspaces.open({ arm: { name: 'present', files }, setup }),
    hidden: (setup) => workspaces.open({ arm: HIDDEN, setup }),
  };
}

/** The output of a command that must succeed. */
export async function sh(workspace, command, options = {}) {
  const { code, output } = await runShell(workspace, command, { timeoutMs: 200_000, ...options });
  if (code !== 0) throw new Error(`"${command}" exited with ${code}:\n${output}`);
  return output.trimEnd();
}

export async function launch(workspace, command, options = {}) {
  const folder = tempFolder();
  const [stdoutFile, stderrFile] = [join(folder, 'out'), join(folder, 'err')];
  const defaults = { argv: ['sh', '-c', command], timeoutMs: 60_000, network: { reach: 'nothing' } };
  const exit = await workspace.run({ ...defaults, stdoutFile, stderrFile, ...options });
  return { ...exit, stdout: readFileSync(stdoutFile, 'utf8'), stderr: readFileSync(stderrFile, 'utf8') };
}
