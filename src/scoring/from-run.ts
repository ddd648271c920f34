import { mean, sum } from 'simple-statistics';
import type { FileChange } from '../evidence/changes.js';
import { readEvidence, trialsOf } from '../ledger/read.js';
import type { Rubric } from '../ledger/rubric.js';
import { isJudgedTask } from '../ledger/states.js';
import type { Run, TrialRecord } from '../ledger/types.js';
import { REVIEW } from '../suite/rubric-schema.js';
import { isTestFile, testFoldersIn } from '../tasks/grading/test-paths.js';
import type { Evaluation, EvaluationEntry } from './evaluation-schema.js';
import { rounded } from './points.js';
import type { Ratings } from './ratings.js';
import { itemsToRate } from './rubric.js';
import type { Answers } from './types.js';

const FRONTEND_FILE = /\.([jt]sx|vue|svelte|html|s?css|less)$|(^|\/)(frontend|client|public)\//;
const PROSE_OR_DATA = /\.(mdx?|txt|rst|json|lock|ya?ml)$/;

export function ratableTrials(run: Run): TrialRecord[] {
  return trialsOf(run).filter(isJudgedTask);
}

/** Returns the content of each agent's evaluation.json, with an experiment for each trial. */
export function evaluationsOf(run: Run, ratings: Ratings, rubric: Rubric): Evaluation[] {
  const trials = ratableTrials(run).sort(
    (a, b) => a.subject.localeCompare(b.subject) || b.arm.localeCompare(a.arm) || a.slot - b.slot,
  );
  return run.plan.agents.map(({ key, kind, model, billing }) => {
    const own = trials.filter(({ agent }) => agent === key);
    return {
      agent: { id: key, name: kind, interface: 'cli', model: own[0]?.model ?? model, plan: billing },
      experiments: Object.fromEntries(
        own.map((trial) => [nameOf(trial), { ...measured(run, trial), ...rated(trial, ratings, rubric) }]),
      ),
    };
  });
}

/** The same for every agent, so that their trials can be compared. */
function nameOf({ subject, slot, arm }: TrialRecord): string {
  return `${subject} #${slot + 1}${arm === 'present' ? '' : ` (${arm})`}`;
}

function measured(run: Run, trial: TrialRecord): EvaluationEntry & { trial: string } {
  const { task, usage, wallMs } = trial;
  return {
    trial: trial.id,
    completed: task!.runState === 'completed',
    quantitative: {
      development_minutes: rounded(wallMs / 60_000, 4),
      interaction_count: 1,
      input_tokens: usage.input,
      output_tokens: usage.output,
      ...addedLines(trial.files['evidence.json'] ? readEvidence(run, trial).files : []),
      common_tests: task!.gradeState === 'graded' && task!.tests ? { hidden: task!.tests } : {},
      cost: { extra_usage_usd: usage.cost },
    },
  };
}

function addedLines(files: FileChange[]): Record<`${'backend' | 'frontend' | 'test'}_lines`, number> {
  const lines = { backend_lines: 0, frontend_lines: 0, test_lines: 0 };
  const isInTestFolder = testFoldersIn(files.map(({ path }) => path));
  for (const { path, added } of files.filter(({ path }) => !PROSE_OR_DATA.test(path))) {
    const kind = isTestFile(path) || isInTestFolder(path) ? 'test' : FRONTEND_FILE.test(path) ? 'frontend' : 'backend';
    lines[`${kind}_lines`] += sum(added.map(({ text }) => text.split('\n').length));
  }
  return lines;
}

function rated({ id: trial }: TrialRecord, ratings: Ratings, rubric: Rubric): EvaluationEntry {
  const people = ratings.of(trial, 'human');
  const itself = ratings.of(trial, 'ai_self');
  const applies = (id: string): { applies?: false } => {
    const leftOut = meanOf(people, id) === null && [...people.values()].some(({ values }) => values[id] === 'n/a');
    return leftOut ? { applies: false } : {};
  };
  return {
    qualitative: Object.fromEntries(
      itemsToRate(rubric).map(({ id }) => [
        id,
        { human: meanOf(people, id), ai_self: meanOf(itself, id), ...applies(id) },
      ]),
    ),
    review: { score: meanOf(people, REVIEW), ...applies(REVIEW) },
    notes: { human: notesOf(people), ai_self: notesOf(itself) },
  };
}

function meanOf(raters: ReadonlyMap<string, Answers>, id: string): number | null {
  const given = [...raters.values()].map(({ values }) => values[id]).filter((value) => typeof value === 'number');
  return given.length === 0 ? null : rounded(mean(given), 4);
}

function notesOf(raters: ReadonlyMap<string, Answers>): string {
  return [...raters].flatMap(([by, { note }]) => (note ? `${by}: ${note}` : [])).join('\n');
}
