import { verifyExamples } from '../checks/examples.js';
import { kindsOf } from '../checks/kind.js';
import { needsJudge, runCommandsOf } from '../checks/needs.js';
import { UserError } from '../errors.js';
import { documentsOf } from '../ledger/documents.js';
import { claimRunFolder, releaseRunFolder } from '../ledger/folder.js';
import { refuseDamaged } from '../ledger/integrity.js';
import { readRun, readTrialFile, refuseChangedFiles, trialsOf } from '../ledger/read.js';
import type { Plan, Run, Stop, TrialRecord } from '../ledger/types.js';
import { beginRun } from '../ledger/writer.js';
import { packageVersion } from '../package.js';
import { caseJob } from '../pipeline/cases/case-trials.js';
import { locateRules } from '../pipeline/cases/rule-quotes.js';
import { withCleanup } from '../pipeline/cleanup.js';
import type { Project, RunContext } from '../pipeline/context.js';
import { openLocalExecutor } from '../pipeline/executor.js';
import { chooseJudge, judgeSettingFor } from '../pipeline/judge.js';
import { chooseAgents } from '../pipeline/project.js';
import { finishRun, showRun } from '../pipeline/run.js';
import { Budget } from '../runner/budget.js';
import { OpenTrial } from '../runner/open-trial.js';
import { regradeTrial } from '../runner/regrade.js';
import { stopAfter } from '../runner/stop.js';
import { checksKnownTo, storedResult } from '../runner/stored.js';
import { startOf } from '../suite/meaning.js';
import { pinKnownBases } from '../suite/bases.js';
import { loadSuite } from '../suite/suite.js';
import type { Check } from '../suite/types.js';
import { carriedDelivery } from './carried-delivery.js';
import { modeOfPlan, refuseWithoutTrials } from './open.js';

/** Applies today's checks to a stored run's evidence, as a new run. Only a changed `judge` calls an agent. */
export async function regradeRun(folder: string, context: RunContext): Promise<number> {
  const { project, options, display, signal } = context;
  refuseWithoutTrials(folder);
  const source = readRun(folder);
  refuseDamaged(source);
  const draft = await planWithTodaysChecks(source, project);
  const setting = judgeSettingFor(project, draft.cases);
  const isSameJudge = JSON.stringify(setting) === JSON.stringify(source.plan.judge?.setting);
  const wasPlanned = checksKnownTo(source.plan);
  const isKnown = (check: Check): boolean => wasPlanned(check) && (isSameJudge || !needsJudge(check));
  const edited = (subject: string): Check[] =>
    draft.cases.find(({ id }) => id === subject)!.checks.filter((check) => !isKnown(check));
  const trials = trialsOf(source).filter(({ subject }) => draft.cases.some(({ id }) => id === subject));
  for (const stored of trials) refuseChangedFiles(source, stored);

  const judged = trials.filter(({ subject }) => edited(subject).some(needsJudge)).length;
  if (judged > 0) {
    const text = `Regrading ${trials.length} trials takes up to ${judged} calls of a judge.`;
    display.onEvent({ type: 'notice', level: 'info', text });
    if (!(await display.confirm('Start?'))) return 0;
  }
  const judge = judged > 0 && setting ? await chooseJudge(project, setting, draft) : undefined;
  const plan = { ...draft, judge: setting && (judge ? { ...judge.identity, setting } : draft.judge) };
  const keys = plan.agents.map(({ key }) => key);
  const sandbox = plan.environment.sandbox !== 'none';
  const { agents } =
    judged > 0 && !judge
      ? await chooseAgents(project, { agents: keys, model: plan.flags?.model, sandbox })
      : { agents: [] };

  const finished = await withCleanup(async (cleanup) => {
    const target = claimRunFolder(project.reportsFolder);
    cleanup.add(() => releaseRunFolder(target));
    const local = openLocalExecutor({ plan, folder: target, agents, judge }, context, cleanup);
    const runsCommands = plan.cases.some(({ id }) => edited(id).some((check) => runCommandsOf(check).length > 0));
    if (judged > 0 || runsCommands) await local.workspaces('repo');

    const ledger = beginRun(target, plan);
    const budget = new Budget(options, ledger.run);
    const regrade = async (stored: TrialRecord): Promise<undefined> => {
      signal.throwIfAborted();
      const files = stored.arm === 'hidden' ? [] : (plan.arms[stored.arm] ?? plan.instructions);
      const planned = caseJob(plan, { ...stored, skipsJudge: undefined }, { name: stored.arm, files });
      const job = { ...planned, prompt: readTrialFile(source, stored, 'prompt.txt'), filler: stored.filler };
      const head = { id: ledger.nextTrialId(), startedAt: stored.startedAt };
      const tracker = new OpenTrial({ ledger, budget, head, request: stored, job, signal });
      const result = await regradeTrial(storedResult(source, stored), isKnown, { job, local, tracker, signal });
      tracker.settle(result);
      tracker.record(result, stored.retried);
    };
    let stop: Stop | undefined;
    for (const stored of trials) {
      stop = await regrade(stored).catch((error: unknown) => stopAfter(error, signal));
      if (stop) break;
    }
    return finishRun({ mode: modeOfPlan(plan) }, ledger, stop, context);
  });
  return showRun(finished, context);
}

async function planWithTodaysChecks({ name, plan }: Run, { root, suiteHome }: Project): Promise<Plan> {
  const why = modeOfPlan(plan).whyNotRegraded;
  if (why) {
    throw new UserError(`Run ${name} is a ${plan.design.kind} run, ${why}.`, 'Run that command again instead.');
  }
  const suite = await loadSuite(root, suiteHome);
  const today = await pinKnownBases(
    root,
    suite.cases.filter(({ checks }) => checks.length > 0),
  );
  const warnings: string[] = [];
  const cases = plan.cases.flatMap((stored) => {
    if (stored.jobs) {
      // A standing check is tried on all work, so the stored jobs serve whichever jobs are saved today.
      if (suite.standing.length > 0) return [{ ...stored, checks: suite.standing }];
      warnings.push('The jobs are left out: no standing check is saved.');
      return [];
    }
    const current = today.find(({ id }) => id === stored.id);
    if (current && startOf(current) === startOf(stored)) return [{ ...stored, checks: current.checks }];
    warnings.push(
      `Case "${stored.id}" is left out: ${current ? 'what its trials are asked, or where they start, has changed' : 'it is gone'}.`,
    );
    return [];
  });
  if (cases.length === 0) {
    throw new UserError(
      `No case of run ${name} can be regraded. ${warnings.join(' ')}`,
      plan.drafted ? 'Save the drafted checks with "agents-bench init", and edit them.' : 'Run new trials instead.',
    );
  }
  const checks = cases.flatMap(({ checks }) => checks);
  await verifyExamples(checks);
  const { stale, ...located } = await locateRules(root, documentsOf(plan), checks);
  const made = { createdAt: new Date().toISOString(), toolVersion: packageVersion(), derivedFrom: name };
  const { delivery, unproven } = carriedDelivery(plan, located.rules, checks);
  return {
    ...plan,
    ...made,
    cases,
    kinds: kindsOf(cases),
    ...located,
    delivery,
    drafted: false,
    preparation: undefined,
    warnings: [...warnings, ...stale, ...unproven],
  };
}
