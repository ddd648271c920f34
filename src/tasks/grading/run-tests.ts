import { randomBytes } from 'node:crypto';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import { parseReport } from '../reports/parse.js';
import type { TestResult } from '../reports/types.js';
import type { Layer, Task } from '../types.js';
import { readText, replay, type Replayed } from './replay.js';
import { ROOT_VARIABLE } from './test-command.js';
import { withNamesOf } from './test-names.js';
import type { TestSetup, Ungraded } from './types.js';

export interface TestRun extends Replayed {
  tests: TestResult[];
  /** The report showed these signs of the control. */
  controlHits: string[];
  output: string;
  wallMs: number;
}

/** Replays a patch on a fresh copy that no agent enters, adds the hidden tests and runs them with no network. */
export async function runTests(setup: TestSetup, patch: string): Promise<TestRun | Ungraded> {
  const { task, command, control, timeoutMs, signal } = setup;
  signal?.throwIfAborted();
  const workspace = await setup.workspaces.open({ arm: setup.arm });
  try {
    const replayed = await replay(setup, workspace, patch);
    if ('problem' in replayed) return replayed;
    const word = `x${randomBytes(8).toString('hex')}`;
    const noReports = command.reports.map((path) => [path, null] as const);
    await writeLayer(workspace, task, new Map([...task.hidden, ...(control?.apply(word) ?? []), ...noReports]));
    await rewriteScripts(workspace, command.rewrittenScripts);

    const started = performance.now();
    const env = { CI: 'true', [ROOT_VARIABLE]: workspace.root };
    const { code, output } = await runShell(workspace, command.command, {
      timeoutMs,
      env,
      signal,
      network: { reach: 'nothing' },
    });
    signal?.throwIfAborted();
    const wallMs = performance.now() - started;
    const { leftOut } = replayed;
    if (code === null)
      return { problem: `the tests were killed, or ran over ${Math.round(timeoutMs / 1000)} s`, output, leftOut };

    const read = await readReports(workspace, command.reports);
    if ('problem' in read) return { ...read, output, leftOut };
    const { tests, controlHits } = control?.strip(read.tests, word) ?? { ...read, controlHits: [] };
    return { ...replayed, tests: withNamesOf(setup.referenceTests ?? [], tests), controlHits, output, wallMs };
  } finally {
    await workspace.close();
  }
}

export async function writeLayer(workspace: Workspace, { executables }: Task, layer: Layer): Promise<void> {
  await workspace.write(layer);
  const paths = executables.filter((path) => layer.get(path));
  if (paths.length === 0) return;
  await runShell(workspace, 'set -f; IFS="\n"; chmod +x -- $FILES', {
    timeoutMs: 30_000,
    env: { FILES: paths.join('\n') },
  });
}

async function rewriteScripts(workspace: Workspace, scripts: Record<string, string>): Promise<void> {
  if (Object.keys(scripts).length === 0) return;
  const manifest = JSON.parse((await readText(workspace, 'package.json')) ?? '{}') as { scripts?: object };
  const text = JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, ...scripts } }, null, 2);
  await workspace.write(new Map([['package.json', Buffer.from(`${text}\n`)]]));
}

async function readReports(workspace: Workspace, paths: string[]): Promise<{ tests: TestResult[] } | Ungraded> {
  const found = (await Promise.all(paths.map((path) => workspace.read(path)))).filter((bytes) => bytes !== undefined);
  if (found.length === 0) return { problem: 'the tests left no report' };
  const reports: TestResult[][] = [];
  for (const bytes of found) {
    const parsed = parseReport(bytes);
    if ('problem' in parsed) return parsed;
    reports.push(parsed.tests);
  }
  // Without a sandbox, each copy has a path of its own.
  const relative = (part: string): string => part.replaceAll(`${workspace.root}/`, '');
  return { tests: reports.flat().map(({ path, outcome }) => ({ path: path.map(relative), outcome })) };
}
