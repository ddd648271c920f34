import { isDeepStrictEqual } from 'node:util';
import { fieldsOf } from '../../checkout.js';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import type { Layer } from '../types.js';
import { controlsFor } from './controls.js';
import { inlineTestsOf } from './inline-tests.js';
import { type PackageScripts, readPackageScripts } from './package-scripts.js';
import { repeatedIfTransient, runTests, type TestRun, writeLayer } from './run-tests.js';
import { testCommandOf, wordsOf } from './test-command.js';
import { listOf, mismatches, passesOf, someOf, type TestList } from './test-list.js';
import { testFoldersIn } from './test-paths.js';
import type { TestSetup, Ungraded } from './types.js';

const LEAST_TIMEOUT_MS = 30_000;
const MOST_CONTROL_FILES = 20;
/** The list of files goes through this file, because in a large repo it would be cut if it were a command's output. */
const LISTING = '.git/listing';

/** Every candidate is compared with these results of the reference fix and the broken state. */
export interface Calibration {
  setup: TestSetup;
  referencePatch: string;
  referenceRun: TestRun;
  reference: TestList;
  broken: TestList;
  controlHits: string[];
  /** Two identical runs of the reference fix gave different outcomes. */
  isFlaky: boolean;
}

export type TaskContext = Pick<TestSetup, 'task' | 'workspaces' | 'arm' | 'signal'>;

/** Runs the tests three times: on the reference fix without and with a control, and on the broken state. */
export async function calibrate(context: TaskContext): Promise<Calibration | Ungraded> {
  const { scripts, files, testFiles, referencePatch } = await inspect(context);
  const command = testCommandOf(context.task, scripts);
  const inlineTests = inlineTestsOf(context.task);
  const isInTestFolder = testFoldersIn(files, [...context.task.hidden.keys()]);
  const firstTimeoutMs = Math.max(context.task.timeBudgetSeconds * 1000, 600_000);
  const firstSetup: TestSetup = { ...context, command, inlineTests, isInTestFolder, timeoutMs: firstTimeoutMs };
  const referenceRun = await runTests(firstSetup, referencePatch);
  if ('problem' in referenceRun) return referenceRun;
  const reference = listOf(referenceRun.tests);
  if (passesOf(reference, reference).total === 0) return { problem: 'no test ran', output: referenceRun.output };

  const timeoutMs = Math.max(LEAST_TIMEOUT_MS, referenceRun.wallMs * 10);
  const setup = { ...firstSetup, timeoutMs, referenceTests: referenceRun.tests };
  const calibration = { setup, referencePatch, referenceRun, reference, broken: await brokenList(setup) };
  for (const control of controlsFor(new Map([...testFiles, ...inlineTests]), referenceRun.tests)) {
    const first = await controlHitsOf({ ...setup, control }, calibration);
    const controlHits = first ?? (await controlHitsOf({ ...setup, control }, calibration));
    if (controlHits?.length)
      return { ...calibration, setup: { ...setup, control }, controlHits, isFlaky: first === undefined };
  }
  // No control worked. If the reason is that test names vary, no candidate could be graded, so that is checked now.
  const again = await runTests(setup, referencePatch);
  const varying = 'problem' in again ? [] : mismatches(reference, listOf(again.tests));
  if (varying.length > 0) return { problem: `its tests differ from run to run, at ${someOf(varying)}` };
  return { ...calibration, controlHits: [], isFlaky: false };
}

/** Returns undefined if the control changed other outcomes, as with a runner that stops at the first failure. */
async function controlHitsOf(
  setup: TestSetup,
  { reference, referencePatch }: Pick<Calibration, 'reference' | 'referencePatch'>,
): Promise<string[] | undefined> {
  const run = await runTests(setup, referencePatch);
  return 'problem' in run || !isDeepStrictEqual(listOf(run.tests), reference) ? undefined : run.controlHits;
}

/** The broken state may not even compile. Then none of its tests pass. */
export async function brokenList(setup: TestSetup): Promise<TestList> {
  const run = await repeatedIfTransient(() => runTests({ ...setup, control: undefined }, ''));
  return listOf('problem' in run ? [] : run.tests);
}

async function inspect({ task, workspaces, arm }: TaskContext): Promise<{
  scripts: PackageScripts;
  files: string[];
  testFiles: Layer;
  referencePatch: string;
}> {
  const workspace = await workspaces.open({ arm });
  try {
    await runShell(workspace, `git ls-files -z >${LISTING}`, { timeoutMs: 30_000 });
    const files = fieldsOf((await workspace.read(LISTING)) ?? '');
    const read = async (path: string): Promise<Buffer | undefined> => task.hidden.get(path) ?? workspace.read(path);
    const scripts = await readPackageScripts([...files, ...task.hidden.keys()], read, wordsOf(task.testCommand));
    const testFiles = task.hidden.size > 0 ? task.hidden : await visibleTests(workspace);
    await writeLayer(workspace, task, task.solution);
    return { scripts, files, testFiles, referencePatch: (await workspace.changes()).patch };
  } finally {
    await workspace.close();
  }
}

async function visibleTests(workspace: Workspace): Promise<Layer> {
  const list = `git -c core.quotePath=false ls-files '*.test.*' '*.spec.*' '*_test.*' '*test_*.py' 'test/*' 'test.*' '*tests/*.rs' '*src/test/*.java'`;
  const { output } = await runShell(workspace, `${list} | head -n ${MOST_CONTROL_FILES}`, { timeoutMs: 30_000 });
  const files = new Map<string, Buffer>();
  for (const path of output.split('\n').filter(Boolean)) {
    const content = await workspace.read(path);
    if (content) files.set(path, content);
  }
  return files;
}
