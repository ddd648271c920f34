import { isDeepStrictEqual } from 'node:util';
import { fieldsOf } from '../../checkout.js';
import { decodeText } from '../../text/decode.js';
import { runShell } from '../../workspace/shell.js';
import type { Workspace } from '../../workspace/types.js';
import { asDocument } from '../dependencies/manifests.js';
import type { Layer } from '../types.js';
import { marksFor } from './marks.js';
import { layOver, runTests, type TestRun } from './run-tests.js';
import { testCommandOf } from './test-command.js';
import { listOf, mismatches, passesOf, someOf, type TestList } from './test-list.js';
import { testFoldersIn } from './test-paths.js';
import type { Rig, Ungraded } from './types.js';

const LEAST_TIMEOUT_MS = 30_000;
const MOST_MARKED = 20;
/** A command's output is cut, and a large repo's list of files would be. */
const LISTING = '.git/listing';

/** What the reference fix and the broken state give, against which every candidate is held. */
export interface Calibration {
  rig: Rig;
  referencePatch: string;
  referenceRun: TestRun;
  reference: TestList;
  broken: TestList;
  traces: string[];
  /** Two like runs of the reference fix gave different outcomes. */
  wavered: boolean;
}

export type Ground = Pick<Rig, 'task' | 'workspaces' | 'arm' | 'signal'>;

/** Runs the tests three times: on the reference fix without and with a mark, and on the broken state. */
export async function calibrate(ground: Ground): Promise<Calibration | Ungraded> {
  const { scripts, files, testFiles, referencePatch } = await inspect(ground);
  const command = testCommandOf(ground.task, scripts);
  const isInTestFolder = testFoldersIn(files, [...ground.task.hidden.keys()]);
  const patience = Math.max(ground.task.timeBudgetSeconds * 1000, 600_000);
  const patient: Rig = { ...ground, command, isInTestFolder, timeoutMs: patience };
  const referenceRun = await runTests(patient, referencePatch);
  if ('problem' in referenceRun) return referenceRun;
  const reference = listOf(referenceRun.tests);
  if (passesOf(reference, reference).total === 0) return { problem: 'no test ran', output: referenceRun.output };

  const timeoutMs = Math.max(LEAST_TIMEOUT_MS, referenceRun.wallMs * 10);
  const rig = { ...patient, timeoutMs, referenceTests: referenceRun.tests };
  const calibration = { rig, referencePatch, referenceRun, reference, broken: await brokenList(rig) };
  for (const mark of marksFor(testFiles, referenceRun.tests)) {
    const first = await tracesOf({ ...rig, mark }, calibration);
    const traces = first ?? (await tracesOf({ ...rig, mark }, calibration));
    if (traces?.length) return { ...calibration, rig: { ...rig, mark }, traces, wavered: first === undefined };
  }
  // No mark held. If that is because names vary, every candidate that changed something would be an outage.
  const again = await runTests(rig, referencePatch);
  const unsteady = 'problem' in again ? [] : mismatches(reference, listOf(again.tests));
  if (unsteady.length > 0) return { problem: `its tests differ from run to run, at ${someOf(unsteady)}` };
  return { ...calibration, traces: [], wavered: false };
}

/** Undefined where the mark changed more than it should: a runner may stop at the first failure. */
async function tracesOf(
  rig: Rig,
  { reference, referencePatch }: Pick<Calibration, 'reference' | 'referencePatch'>,
): Promise<string[] | undefined> {
  const run = await runTests(rig, referencePatch);
  return 'problem' in run || !isDeepStrictEqual(listOf(run.tests), reference) ? undefined : run.traces;
}

/** The broken state may not even compile. Then none of its tests pass. */
export async function brokenList(rig: Rig): Promise<TestList> {
  const run = await runTests({ ...rig, mark: undefined }, '');
  return listOf('problem' in run ? [] : run.tests);
}

async function inspect({
  task,
  workspaces,
  arm,
}: Ground): Promise<{ scripts: Record<string, string>; files: string[]; testFiles: Layer; referencePatch: string }> {
  const workspace = await workspaces.open({ arm });
  try {
    const scripts = scriptsIn(task.hidden.get('package.json') ?? (await workspace.read('package.json')));
    await runShell(workspace, `git ls-files -z >${LISTING}`, { timeoutMs: 30_000 });
    const files = fieldsOf((await workspace.read(LISTING)) ?? '');
    const testFiles = task.hidden.size > 0 ? task.hidden : await visibleTests(workspace);
    await layOver(workspace, task, task.solution);
    return { scripts, files, testFiles, referencePatch: (await workspace.changes()).patch };
  } finally {
    await workspace.close();
  }
}

export function scriptsIn(manifest: Buffer | undefined): Record<string, string> {
  try {
    const scripts = asDocument(asDocument(JSON.parse(decodeText(manifest!))).scripts);
    return Object.fromEntries(Object.entries(scripts).map(([name, script]) => [name, String(script)]));
  } catch {
    return {};
  }
}

async function visibleTests(workspace: Workspace): Promise<Layer> {
  const list = `git -c core.quotePath=false ls-files '*.test.*' '*.spec.*' '*_test.*' '*test_*.py' 'test/*' 'test.*'`;
  const { output } = await runShell(workspace, `${list} | head -n ${MOST_MARKED}`, { timeoutMs: 30_000 });
  const files = new Map<string, Buffer>();
  for (const path of output.split('\n').filter(Boolean)) {
    const content = await workspace.read(path);
    if (content) files.set(path, content);
  }
  return files;
}
