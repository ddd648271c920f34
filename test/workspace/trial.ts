import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { findInstructions } from '../../src/instructions/find.js';
import { packageRoot } from '../../src/package.js';
import { sha256 } from '../../src/text/hash.js';
import { runShell } from '../../src/workspace/shell.js';
import { takeSnapshot } from '../../src/workspace/snapshot.js';
import { openWorkspaces } from '../../src/workspace/workspaces.js';
import { tempFolder } from '../support/repo.js';

export const RULE = 'Always wear the mauve hat';
export const HIDDEN = { name: 'hidden', files: [] };
export const INTERNET = { reach: 'internet', provider: [] };

/** What a group of tests asks of all its workspaces. */
export const defaults = { copyLimit: undefined };

/** Workspaces on a repo, as a run would open them. They are closed when the test ends. */
export async function benchOn(root, { snapshot: snapshotOptions, ...options }) {
  const { files } = await findInstructions(root);
  const instructionPaths = files.map(({ path }) => path);
  const snapshot = await takeSnapshot({ root, into: tempFolder(), instructionPaths, ...snapshotOptions });
  const share = ['node_modules', '.venv', 'target'];
  const workspaces = await openWorkspaces({ snapshot, root, share, network: [], ...defaults, ...options });
  onTestFinished(() => workspaces.close());
  return {
    snapshot,
    workspaces,
    present: (setup, base) => workspaces.open({ arm: { name: 'present', files }, setup, base }),
    hidden: (setup, base) => workspaces.open({ arm: HIDDEN, setup, base }),
  };
}

/** The output of a command that must succeed. */
export async function sh(workspace, command, options = {}) {
  const { code, output } = await runShell(workspace, command, { timeoutMs: 200_000, ...options });
  if (code !== 0) throw new Error(`"${command}" exited with ${code}:\n${output}`);
  return output.trimEnd();
}

/** Each changed file in a line, with the place that holds it. A worktree goes by its folder's name. */
export const listing = ({ files }) =>
  files.map(({ change, path, keptIn }) => `${change} ${path}${keptIn ? ` in ${keptIn.replace(/^\/.*\//, '')}` : ''}`);

/** Gives a function that runs a command in a new workspace of one repo. Each such workspace ends when the next begins. */
export async function trialsOn(root, options) {
  const bench = await benchOn(root, options);
  let workspace;
  return async (command, { setup, isByHand } = {}) => {
    await workspace?.close();
    workspace = await bench.hidden(setup);
    await sh(workspace, `set -e\n${command}`);
    return { bench, workspace, ...(await workspace.changes(isByHand)) };
  };
}

export async function launch(workspace, command, options = {}) {
  const folder = tempFolder();
  const [stdoutFile, stderrFile] = [join(folder, 'out'), join(folder, 'err')];
  const defaults = { argv: ['sh', '-c', command], timeoutMs: 60_000, network: { reach: 'nothing' } };
  const exit = await workspace.run({ ...defaults, stdoutFile, stderrFile, ...options });
  return { ...exit, stdout: readFileSync(stdoutFile, 'utf8'), stderr: readFileSync(stderrFile, 'utf8') };
}

/** Every path, mode, time of change and content under a folder. */
export function fingerprint(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => {
      const path = join(entry.parentPath, entry.name);
      const { mode, mtimeMs } = lstatSync(path);
      return `${path} ${mode} ${mtimeMs} ${entry.isFile() ? sha256(readFileSync(path)) : ''}`;
    })
    .sort();
}

/** A long `sleep` that no other test runs, and a count of the processes that are running it. */
export function sleeper() {
  const command = `sleep 300.${randomInt(1e9)}`;
  const count = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line === command).length;
  return { command, count };
}

/** Starts the command in a session of its own, as agents start their shells. */
export const detach = (command) =>
  `'${process.execPath}' -e 'require("child_process").spawn("sh", ["-c", "exec ${command}"], { detached: true, stdio: "inherit" }).unref()'`;

/** Starts a script in a harness process of its own, with `workspaces` open on the repo and `sh` at hand. */
export function startHarness(root, sandbox, script, options = {}, dist = join(packageRoot, 'dist')) {
  const source = `
    import { mkdtempSync } from 'node:fs';
    const load = (name) => import(${JSON.stringify(dist)} + '/workspace/' + name + '.js');
    const [{ takeSnapshot }, { openWorkspaces }, { runShell }] = await Promise.all(['snapshot', 'workspaces', 'shell'].map(load));
    const root = ${JSON.stringify(root)};
    const snapshot = await takeSnapshot({ root, into: mkdtempSync(process.env.HOME + '/snapshot-'), instructionPaths: [] });
    const workspaces = await openWorkspaces({ snapshot, root, sandbox: '${sandbox}', share: ['node_modules'], network: [] });
    const open = () => workspaces.open({ arm: { name: 'hidden', files: [] } });
    const sh = (workspace, command, network) => runShell(workspace, command, { timeoutMs: 100000, network });
    try { ${script} } finally { await workspaces.close(); }`;
  const { env, prefix = [], ...rest } = options;
  const [program, ...args] = [...prefix, process.execPath, '--input-type=module', '-e', source];
  const harness = execa(program, args, {
    reject: false,
    extendEnv: false,
    env: { PATH: process.env.PATH, HOME: tempFolder(), ...env },
    ...rest,
  });
  onTestFinished(() => void harness.kill('SIGKILL'));
  return harness;
}
