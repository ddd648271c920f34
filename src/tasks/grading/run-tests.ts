import { randomBytes } from 'node:crypto';
import { fieldsOf } from '../../checkout.js';
import { decodeText } from '../../text/decode.js';
import { shellWord } from '../../text/escape.js';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import { parseReport } from '../reports/parse.js';
import type { TestResult } from '../reports/types.js';
import type { Layer, Task } from '../types.js';
import { withInlineTests } from './inline-tests.js';
import type { PackageScripts } from './package-scripts.js';
import { replay, type Replayed } from './replay.js';
import { RUNNER_VARIABLES } from './runners.js';
import { ROOT_VARIABLE, type TestCommand } from './test-command.js';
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
  setup.signal?.throwIfAborted();
  return runTestsIn(await setup.workspaces.open({ arm: setup.arm }), setup, patch);
}

/** Closes the workspace afterwards. */
export async function runTestsIn(workspace: Workspace, setup: TestSetup, patch: string): Promise<TestRun | Ungraded> {
  const { task, command, control, timeoutMs, signal } = setup;
  try {
    const replayed = await replay(setup, workspace, patch);
    if ('problem' in replayed) return replayed;
    const word = `x${randomBytes(8).toString('hex')}`;
    const noReports = (await reportPaths(workspace, command)).map((path) => [path, null] as const);
    const files = new Map([...(await testFilesOf(setup, workspace, word)), ...noReports]);
    // Each write starts a sandbox, so there is only one.
    await writeLayer(workspace, task, await withScripts(files, workspace, command.rewrittenScripts));

    const started = performance.now();
    const env = { ...RUNNER_VARIABLES, [ROOT_VARIABLE]: workspace.root };
    const { code, output } = await runShell(workspace, command.command, {
      timeoutMs,
      env,
      signal,
      network: { reach: 'nothing' },
    });
    signal?.throwIfAborted();
    const wallMs = performance.now() - started;
    const { leftOut } = replayed;
    if (code === null) {
      const problem = `the tests were killed, or ran over ${Math.round(timeoutMs / 1000)} s`;
      return { problem, output, leftOut, mayBeTransient: true };
    }

    const read = await readReports(workspace, await reportPaths(workspace, command));
    if ('problem' in read) return { ...read, output, leftOut };
    const { tests, controlHits } = control?.strip(read.tests, word) ?? { ...read, controlHits: [] };
    const named = withNamesOf(setup.referenceTests ?? [], tests);
    return { ...replayed, tests: named, controlHits, output: output + read.messages, wallMs };
  } finally {
    await workspace.close();
  }
}

export async function repeatedIfTransient(run: () => Promise<TestRun | Ungraded>): Promise<TestRun | Ungraded> {
  const first = await run();
  return 'problem' in first && first.mayBeTransient ? run() : first;
}

/** Returns the hidden tests with the control in them. Those that live in a source file join the candidate's code. */
async function testFilesOf(
  { task, inlineTests, control }: TestSetup,
  workspace: Workspace,
  word: string,
): Promise<Layer> {
  const files = new Map([...task.hidden, ...inlineTests, ...(control?.apply(word) ?? [])]);
  for (const path of inlineTests.keys()) {
    const source = await workspace.read(path);
    files.set(path, source ? withInlineTests(source, String(files.get(path))) : null);
  }
  return files;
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

async function withScripts(layer: Layer, workspace: Workspace, packages: PackageScripts): Promise<Layer> {
  const files = new Map(layer);
  for (const [path, scripts] of Object.entries(packages)) {
    const bytes = layer.has(path) ? layer.get(path) : await workspace.read(path);
    const manifest = JSON.parse(bytes ? decodeText(bytes) : '{}') as { scripts?: object };
    const text = JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, ...scripts } }, null, 2);
    files.set(path, Buffer.from(`${text}\n`));
  }
  return files;
}

async function reportPaths(workspace: Workspace, { reports, reportPatterns }: TestCommand): Promise<string[]> {
  if (reportPatterns.length === 0) return reports;
  const matches = reportPatterns.map((pattern) => `-path ${shellWord(pattern)}`).join(' -o ');
  const find = `find . -type f '(' ${matches} ')' -print0 2>/dev/null`;
  const { output } = await runShell(workspace, find, { timeoutMs: 60_000 });
  return [
    ...reports,
    ...fieldsOf(output)
      .map((path) => path.slice('./'.length))
      .sort(),
  ];
}

async function readReports(
  workspace: Workspace,
  paths: string[],
): Promise<{ tests: TestResult[]; messages: string } | Ungraded> {
  const files = await Promise.all(paths.map((path) => workspace.read(path)));
  const found = files.filter((bytes) => bytes !== undefined).filter(({ length }) => length > 0);
  if (found.length === 0) return { problem: 'the tests left no report' };
  let messages = '';
  const reports: TestResult[][] = [];
  for (const bytes of found) {
    const parsed = parseReport(bytes);
    if ('problem' in parsed) return parsed;
    reports.push(parsed.tests);
    messages += parsed.messages ?? '';
  }
  // Without a sandbox, each copy has a path of its own.
  const relative = (part: string): string => part.replaceAll(`${workspace.root}/`, '');
  return { tests: reports.flat().map(({ path, outcome }) => ({ path: path.map(relative), outcome })), messages };
}
