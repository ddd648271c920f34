import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { UserError } from '../../errors.js';
import type { Ending } from '../../evidence/transcript.js';
import { outcomeOfStatus, runStateOf } from '../../ledger/states.js';
import { mapInParallel } from '../../map-in-parallel.js';
import { plannedArm } from '../../pipeline/cases/case-trials.js';
import type { RunContext } from '../../pipeline/context.js';
import type { OpenRun } from '../../pipeline/planner.js';
import type { TrialResult, TrialSource } from '../../runner/job.js';
import { presentArm } from '../../tasks/repo.js';
import { calibrate, type Calibration } from '../../tasks/grading/calibrate.js';
import { gradePatch } from '../../tasks/grading/grade.js';
import { scoreOf } from '../../tasks/scores.js';
import type { Grade, Task } from '../../tasks/types.js';
import { flawOf, warningsOf } from '../../tasks/verify.js';

/** Tries every task's tests first, so that no call is paid for that could not be graded. */
export async function taskTrials(run: OpenRun, tasks: Task[], context: RunContext): Promise<TrialSource> {
  const { plan, local } = run;
  const calibrations = await mapTasks(tasks, (task) => calibrateTask(run, task, context));
  const prepared = new Map(tasks.map(({ id }, index) => [id, calibrations[index]!]));
  // Many workers can finish at once, and tests that are starved of CPU would time out.
  const inTurn = pLimit(Math.max(4, availableParallelism()));
  return {
    warnings: tasks.flatMap(({ id }) => calibrationWarnings(id, prepared.get(id)!)),
    jobFor({ agent, subject, arm, number }) {
      const { prompt, timeBudgetSeconds, allowNetwork } = plan.tasks.find(({ id }) => id === subject)!;
      return {
        agent,
        snapshot: subject,
        arm:
          arm === 'present'
            ? presentArm(
                plan.instructions,
                tasks.find(({ id }) => id === subject)!,
              )
            : plannedArm(plan, arm),
        prompt,
        wording: { index: 0, text: prompt },
        timeoutMs: 1000 * (plan.timeoutSeconds ?? timeBudgetSeconds),
        trialNumber: number,
        reach: allowNetwork ? 'internet' : 'provider',
        checks: plan.standing ?? [],
      };
    },
    obstacleTo({ subject }) {
      const calibration = prepared.get(subject);
      return typeof calibration === 'string' ? calibration : undefined;
    },
    async grade({ agent, subject }, result) {
      const { ending } = result.evidence;
      const calibration = prepared.get(subject)!;
      const grade: Grade =
        typeof calibration === 'string'
          ? { status: 'outage', gradeState: 'outage', reason: calibration }
          : (ungraded(ending) ?? (await inTurn(gradeWork, calibration, result)));
      const reason = grade.reason && local.agent(agent).redact(grade.reason);
      return {
        task: { ...grade, reason, runState: runStateOf(ending), score: scoreOf(grade, context.project.config.scores) },
        results: { ...result.results, [subject]: { outcome: outcomeOfStatus(grade.status), reason } },
      };
    },
  };
}

/** Each task runs tests, so there are never more at once than there are cores. */
export function mapTasks<Result>(tasks: Task[], work: (task: Task) => Promise<Result>, most = 4): Promise<Result[]> {
  return mapInParallel(tasks, Math.min(most, availableParallelism()), work);
}

/** The task's calibration, or why its tests cannot be graded here. */
async function calibrateTask(
  { plan, local }: OpenRun,
  task: Task,
  { display, signal }: RunContext,
): Promise<Calibration | string> {
  const nextStep = `Run "agents-bench tasks --verify --task ${task.id}" to see its tests' output.`;
  const text = `Trying the tests of ${task.id} on its reference fix and broken state`;
  display.onEvent({ type: 'notice', level: 'info', text });
  const workspaces = await local.workspaces(task.id);
  const calibration = await calibrate({ task, workspaces, arm: presentArm(plan.instructions, task), signal });
  if ('problem' in calibration) return `The reference fix cannot be graded: ${calibration.problem}. ${nextStep}`;
  const flaw = flawOf(calibration);
  if (flaw) throw new UserError(`No agent could succeed at this task: ${flaw}.`, nextStep, { file: task.file });
  return calibration;
}

function calibrationWarnings(id: string, calibration: Calibration | string): string[] {
  if (typeof calibration === 'string') return [];
  const flaky = calibration.isFlaky ? ['its tests are flaky, so a right fix may be graded as a failure'] : [];
  return [...flaky, ...warningsOf(calibration)].map((warning) => `Task ${id}: ${warning}.`);
}

/**
 * A worker or a resume has only the stored patch, which redaction may have broken. Counting only its successes would
 * raise the rate, so it is not graded at all.
 */
async function gradeWork(calibration: Calibration, { evidence, unredactedPatch }: TrialResult): Promise<Grade> {
  if (unredactedPatch || !evidence.isPatchAltered)
    return gradePatch(calibration, unredactedPatch?.() ?? evidence.patch);
  return { status: 'outage', gradeState: 'outage', reason: 'a secret was taken out of the diff before it was graded' };
}

function ungraded(ending: Ending): Grade | undefined {
  if (ending.kind === 'outage') return { status: 'outage', gradeState: 'skipped', reason: ending.detail };
  if (ending.kind === 'timeout')
    return { status: 'failed', gradeState: 'skipped', reason: 'the agent ran out of time' };
  if (ending.kind === 'crashed') return { status: 'failed', gradeState: 'skipped', reason: ending.detail };
  return undefined;
}
