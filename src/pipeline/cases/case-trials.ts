import { needsJudge } from '../../checks/needs.js';
import type { Arm } from '../../instructions/types.js';
import type { Plan } from '../../ledger/types.js';
import type { TrialJob, TrialRequest, TrialSource } from '../../runner/job.js';

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** Gives a case's wordings to the agent in turn, in the same order in every arm. */
export function caseTrials(plan: Plan, armOf = (name: string): Arm => plannedArm(plan, name)): TrialSource {
  return { jobFor: (request) => caseJob(plan, request, armOf(request.arm)) };
}

export function caseJob(plan: Plan, request: TrialRequest, arm: Arm): TrialJob {
  const entry = plan.cases.find(({ id }) => id === request.subject)!;
  const wordings = request.prompts ?? entry.prompts;
  const index = request.wording ?? request.slot % wordings.length;
  const { followUps, base, setup, dirty, gitHooks, cwd, timeoutSeconds } = entry.jobs?.[index] ?? entry;
  const checks = request.skipsJudge ? entry.checks.filter((check) => !needsJudge(check)) : entry.checks;
  const text = wordings[index]!;
  return {
    agent: request.agent,
    snapshot: 'repo',
    base,
    arm,
    prompt: text,
    wording: { index, text },
    followUps,
    setup,
    dirty,
    gitHooks,
    cwd,
    timeoutMs: 1000 * (plan.timeoutSeconds ?? timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS),
    trialNumber: request.number,
    reach: 'internet',
    checks,
  };
}

export function plannedArm(plan: Plan, name: string): Arm {
  if (name === 'hidden') return { name, files: [] };
  const files = name === 'present' ? plan.instructions : plan.arms[name];
  if (!files) throw new Error(`The plan has no arm "${name}".`);
  return { name, files };
}
