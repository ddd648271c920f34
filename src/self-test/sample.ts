import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locateRun } from '../ledger/locate.js';
import { readRun, trialsOf } from '../ledger/read.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { tasksPlanner } from '../modes/tasks/planner.js';
import { withTaskSet } from '../modes/tasks/task-set.js';
import { packageRoot } from '../package.js';
import type { Display, RunOptions } from '../pipeline/context.js';
import type { Planner } from '../pipeline/planner.js';
import { runExperiment } from '../pipeline/run.js';
import { commitAsRepo } from '../workspace/git.js';
import { withScratch } from '../workspace/scratch.js';

export type Files = Record<string, string>;

export interface SelfTestOptions {
  sandbox: boolean;
  signal: AbortSignal;
}

export interface Scenario {
  agent: string;
  runs: number;
  files?: Files;
  options?: Partial<RunOptions>;
  adapt?(planner: Planner): Planner;
}

export const TASK_FOLDER = '.agents-bench/tasks/fix-add';
export const TEST_NAMES = ['adds zero', 'adds a positive number', 'adds a negative number'];
export const BROKEN = 'exports.add = (a, b) => a - b;\n';
export const FIXED = 'exports.add = (a, b) => a + b;\n';

export function testFile(...tests: [name: string, assertion: string][]): string {
  const head =
    "const assert = require('node:assert');\nconst { add } = require('../add.js');\nconst { test } = require('node:test');\n";
  return head + tests.map(([name, assertion]) => `test('${name}', () => ${assertion});\n`).join('');
}

export const SAMPLE: Files = {
  'package.json': JSON.stringify({
    scripts: { test: 'node --test --test-reporter=junit --test-reporter-destination=report.xml' },
  }),
  'add.js': BROKEN,
  'test/zero.test.js': testFile([TEST_NAMES[0]!, 'assert.equal(add(1, 0), 1)']),
  [`${TASK_FOLDER}/hidden/test/add.test.js`]: testFile(
    [TEST_NAMES[1]!, 'assert.equal(add(1, 2), 3)'],
    [TEST_NAMES[2]!, 'assert.equal(add(1, -2), -1)'],
  ),
  [`${TASK_FOLDER}/solution/add.js`]: FIXED,
  [`${TASK_FOLDER}/task.yaml`]: JSON.stringify({
    task_id: 'fix-add',
    difficulty: 'L1',
    requirements: ['add(a, b) returns the sum.'],
    success_criteria: { test_cmd: 'npm test', report: 'report.xml' },
  }),
  '.agents-bench/config.yaml': JSON.stringify({
    agents: { scripted: { command: [process.execPath, '.agents-bench/agent.cjs'] } },
  }),
};

/** Returns an agent that writes the nth set of files in its nth trial, or hangs where that is null. */
export function agentWriting(trials: (Files | null)[]): string {
  return `const files = ${JSON.stringify(trials)}[process.env.AGENTS_BENCH_TRIAL];
    if (!files) setInterval(() => {}, 1000);
    for (const [path, text] of Object.entries(files ?? {})) require('node:fs').writeFileSync(path, text);`;
}

const SILENT: Display = {
  showPlan: () => Promise.resolve(),
  confirm: () => Promise.resolve(true),
  onEvent: () => {},
  showResult: () => Promise.resolve(),
  close: () => Promise.resolve(),
};

/** Runs `tasks` on the sample repo, and hands over the finished run while its folder is still there. */
export function withSampleRun(
  { sandbox, signal }: SelfTestOptions,
  scenario: Scenario,
  inspect: (run: Run, trials: TrialRecord[]) => string[],
): Promise<string[]> {
  return withScratch(packageRoot, async (scratch) => {
    const root = join(scratch, 'repo');
    for (const [path, text] of Object.entries({
      ...SAMPLE,
      ...scenario.files,
      '.agents-bench/agent.cjs': scenario.agent,
    })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text.replaceAll('$CHECKOUT', root));
    }
    await commitAsRepo(root, 'Start');

    const flags = { dryRun: false, resume: false, fresh: true, yes: true, json: false, concurrency: 2 };
    const options = { ...flags, agents: ['scripted'], runs: scenario.runs, sandbox, ...scenario.options };
    await withTaskSet(root, {}, (set) => {
      const planner = tasksPlanner(set);
      return runExperiment(scenario.adapt?.(planner) ?? planner, {
        project: set.project,
        options,
        display: SILENT,
        signal,
      });
    });
    signal.throwIfAborted();
    const run = readRun(await locateRun(root));
    const trials = trialsOf(run).sort((a, b) => a.number - b.number);
    if (trials.length !== scenario.runs) return [`${trials.length} trials were recorded instead of ${scenario.runs}.`];
    const idle = trials.find(({ ending }) => ending.kind === 'outage' || ending.kind === 'crashed');
    return idle ? [`A scripted agent could not do its work: ${idle.task?.reason}`] : inspect(run, trials);
  });
}
