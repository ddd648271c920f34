import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { UserError } from '../../errors.js';
import { clip } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { commitIdOf, resolveCommit } from '../../workspace/capture/commit.js';
import { withScratch } from '../../workspace/scratch.js';
import { type ConfiguredRepo, withTaskContext } from '../repo.js';
import { RUNNER_NAMES } from '../grading/runners.js';
import { loadTask, loadTasks, TASKS_FOLDER } from '../load.js';
import type { TaskFile } from '../schema.js';
import { type TaskVerification, verifyTask } from '../verify.js';
import { describeFix, linesOf, slugOf, writeLayers, writeTaskFile } from './draft.js';
import { type Fix, readFix } from './fix.js';
import { testCommandsFor } from './test-commands.js';

const MOST_COMMITS = 1000;
const MOST_REJECTED_IN_A_ROW = 20;
const OUTPUT_LINES = 30;
const LARGEST = { files: 10, lines: 500 };

export interface MakeSettings {
  testCommand?: string;
  report?: string;
  runs?: number;
}

export interface MadeTask {
  commit: string;
  task: string;
  folder: string;
  /** A task that existed already is not verified again. */
  verification?: TaskVerification;
}

interface Refusal {
  unfit: string;
  command?: string;
  output?: string;
}

type Attempt = MadeTask | Refusal;

/** Writes the task only once it has passed verification. */
export async function taskFromCommit(
  repo: ConfiguredRepo,
  revision: string,
  settings: MakeSettings,
): Promise<MadeTask> {
  const id = await resolveCommit(repo.root, revision);
  const fix = await readFix(repo.root, id);
  const attempt: Attempt = 'unfit' in fix ? fix : await attemptTask(repo, fix, settings);
  if (!('unfit' in attempt)) return attempt;
  throw new UserError(
    `Commit ${id.slice(0, 12)} makes no task: ${explain(attempt)}`,
    'Choose a commit whose tests fail before it and pass after it. If they need a build or another command, ' +
      'say so, as in --test-cmd "npm run build && npm test".',
  );
}

/** Makes tasks from the last `count` suitable commits, or from as many as there are. */
export async function tasksFromHistory(
  repo: ConfiguredRepo,
  count: number,
  settings: MakeSettings,
  onProgress: (line: string) => void,
): Promise<MadeTask[]> {
  const tip = await commitIdOf(repo.root, 'HEAD');
  const listing = tip ? await askCheckout(repo.root, ['rev-list', '--no-merges', `-${MOST_COMMITS}`, tip, '--']) : '';
  const made: MadeTask[] = [];
  let rejected = 0;
  for (const id of listing.toString().split('\n').filter(Boolean)) {
    repo.signal?.throwIfAborted();
    const fix = await readFix(repo.root, id);
    if ('unfit' in fix || fix.code.length > LARGEST.files || linesOf(fix) > LARGEST.lines) continue;
    if (/^(?:revert\b|wip\b|fixup!|squash!)/i.test(fix.subject)) continue;
    const attempt = await attemptTask(repo, fix, settings);
    onProgress(
      `${id.slice(0, 12)} ${fix.subject}: ${'unfit' in attempt ? `skipped, as ${explain(attempt)}` : 'makes a task'}`,
    );
    rejected = 'unfit' in attempt ? rejected + 1 : 0;
    if (!('unfit' in attempt)) made.push(attempt);
    if (made.length === count || rejected === MOST_REJECTED_IN_A_ROW) break;
  }
  if (made.length > 0) return made;
  throw new UserError(
    'No recent commit makes a task: one has to change code and tests, and its tests have to fail before it and pass after it.',
    'Run --from-commit SHA to see what is wrong with one, or write a task as docs/add-a-task.md shows.',
  );
}

function explain({ unfit, command, output = '' }: Refusal): string {
  const lines = inert(output)
    .split('\n')
    .filter((line) => line.trim() !== '');
  if (lines.length === 0) return `${unfit}.`;
  const end = lines.slice(-OUTPUT_LINES).map((line) => `  ${clip(line, 500)}`);
  return [`${unfit}.`, `The output of "${command}" ends:`, ...end].join('\n');
}

async function attemptTask(repo: ConfiguredRepo, fix: Fix, settings: MakeSettings): Promise<Attempt> {
  const { root, suiteHome = '.' } = repo;
  const tasksFolder = join(suiteHome, TASKS_FOLDER);
  const saved = await loadTasks(root, tasksFolder);
  const isSame = (paths: Iterable<string>): boolean =>
    String([...paths].sort()) === String(fix.solution.map(({ path }) => path).sort());
  const same = saved.find(({ base, solution }) => base === fix.parent && isSame(solution.keys()));
  if (same) return { commit: fix.id, task: same.id, folder: join(same.file, '..') };

  let task = slugOf(fix);
  const isTaken = (): boolean => saved.some(({ id }) => id === task) || existsSync(join(root, tasksFolder, task));
  for (let number = 2; isTaken(); number++) task = `${slugOf(fix)}-${number}`;

  return withScratch(root, async (scratch) => {
    const draft = join(scratch, task);
    await writeLayers(root, fix, draft);
    const description = await describeFix(root, fix, task);
    let attempt: Attempt = { unfit: `its tests are not for ${RUNNER_NAMES}` };
    for (const command of settings.testCommand ? [settings.testCommand] : await testCommandsFor(root, fix)) {
      const spec: TaskFile = {
        ...description,
        success_criteria: { test_cmd: command, report: settings.report, must_pass: 100 },
      };
      writeTaskFile(draft, spec, fix);
      const verification = await verifyDraft(repo, scratch, task, settings.runs);
      if ('unfit' in verification) {
        attempt = { ...verification, command };
        continue;
      }
      writeTaskFile(draft, spec, fix, verification.fixes);
      const folder = `${tasksFolder}/${task}`;
      cpSync(draft, join(root, folder), { recursive: true, force: false });
      return { commit: fix.id, task, folder, verification };
    }
    return attempt;
  });
}

async function verifyDraft(
  repo: ConfiguredRepo,
  scratch: string,
  name: string,
  runs?: number,
): Promise<TaskVerification | Refusal> {
  try {
    const verification = await withTaskContext(repo, await loadTask(scratch, name), (context) =>
      verifyTask(context, runs, { stopsAtFlaw: true }),
    );
    return verification.ok ? verification : { unfit: verification.problems.join('; '), output: verification.output };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { unfit: error.problem.replace(/\.$/, '') };
  }
}
