import { CANNOT_RUN, NOT_EXERCISED } from '../checks/matchers/run.js';
import { runCommandsOf } from '../checks/needs.js';
import { formatPlace, UserError } from '../errors.js';
import type { Plan } from '../ledger/types.js';
import { runMatcherCommand } from '../runner/graders.js';
import { outageOf } from '../runner/outages.js';
import type { Case, Check } from '../suite/types.js';
import { SetupError } from '../workspace/setup-error.js';
import { runShell } from '../workspace/shell.js';
import type { Workspace } from '../workspace/types.js';
import { caseJob, plannedArm } from './cases/case-trials.js';
import type { OpenRun } from './planner.js';

/** Tries each case's `cwd` and `run` matchers on the untouched tree, before any call. Returns warnings. */
export async function tryCases({ plan, local }: OpenRun, signal: AbortSignal): Promise<string[]> {
  const warnings: string[] = [];
  for (const entry of plan.cases.flatMap((one) => [...startsOfJobs(one), one])) {
    if (!entry.cwd && entry.checks.every((check) => runCommandsOf(check).length === 0)) continue;
    const { base, setup, dirty, gitHooks } = entry.jobs?.[0] ?? entry;
    // A failing setup is for the trials to report, as an outage.
    const workspace = await (
      await local.workspaces('repo')
    )
      .open({ arm: plannedArm(plan, 'present'), base, setup, dirty, gitHooks })
      .catch((error: unknown) => {
        if (!(error instanceof SetupError)) throw error;
      });
    if (!workspace) continue;
    try {
      if (!entry.jobs) await tryFolder(entry, workspace, signal);
      for (const check of entry.checks) warnings.push(...(await tryCommands(plan, entry, check, workspace, signal)));
    } finally {
      await workspace.close();
    }
  }
  return warnings;
}

/** Many jobs start in the same folder, and one of them is enough to try it. */
function startsOfJobs({ jobs = [] }: Case): Case[] {
  return jobs.filter((job) => job === jobs.find(({ cwd }) => cwd === job.cwd));
}

async function tryFolder({ id, cwd, definedAt }: Case, workspace: Workspace, signal: AbortSignal): Promise<void> {
  if (!cwd) return;
  const { code } = await runShell(workspace, 'test -d "$FOLDER"', { env: { FOLDER: cwd }, timeoutMs: 60_000, signal });
  if (code === 0) return;
  const next = 'Name a folder from the repo root that git does not ignore, or make it in `setup`.';
  throw new UserError(`Case "${id}" starts in "${cwd}", and a trial has no such folder.`, next, definedAt);
}

async function tryCommands(
  plan: Plan,
  entry: Case,
  check: Check,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<string[]> {
  const request = { agent: '', subject: entry.id, arm: 'present', depth: 0, slot: 0, attempt: 0, number: 0 };
  const job = caseJob(plan, request, plannedArm(plan, 'present'));
  const untouched = { ...outageOf(job, 'setup', '').evidence, ending: { kind: 'completed' }, actions: [] };
  const warnings: string[] = [];
  for (const command of runCommandsOf(check)) {
    const { code, output } = await runMatcherCommand(workspace, command, JSON.stringify(untouched), { ...job, signal });
    const subject = `The command of check "${check.id}" (${command})`;
    if (code === null || CANNOT_RUN.includes(code)) {
      const problem = `${subject} ${code === null ? 'timed out' : `cannot run (exit ${code})`} on the untouched tree.`;
      const next = 'It gets no network. Correct it, or bring what it needs with `share` or `prepare` in the config.';
      throw new UserError(`${problem}\n${output}`.trimEnd(), next, check.definedAt);
    }
    const isWholeMatcher = typeof check.matcher === 'object' && 'run' in check.matcher && check.matcher.run === command;
    if (isWholeMatcher && code !== NOT_EXERCISED && (code === 0) === (check.quantifier === 'must_not')) {
      warnings.push(
        `${formatPlace(check.definedAt)}: ${subject} already fails the check on the untouched tree (exit ${code}), ` +
          'so an agent passes only by changing that.',
      );
    }
  }
  return warnings;
}
