import { kindsOf } from '../checks/kind.js';
import { UserError } from '../errors.js';
import { DEFAULT_MIN_COMPLIANCE } from '../experiments/suite-gate.js';
import { findInstructions } from '../instructions/find.js';
import type { InstructionFile } from '../instructions/types.js';
import { documentsOf } from '../ledger/documents.js';
import type { Baseline } from '../ledger/baseline.js';
import { refuseDamaged } from '../ledger/integrity.js';
import { locateRun, projectRoot } from '../ledger/locate.js';
import { readRun, trialsOf } from '../ledger/read.js';
import type { Plan, Run } from '../ledger/types.js';
import { refuseUnrelated } from '../modes/check/baseline.js';
import { type CheckDesign, effectsIn } from '../modes/check/design.js';
import { checkMode } from '../modes/check/mode.js';
import type { ComplianceDesign } from '../modes/compliance/design.js';
import { complianceMode } from '../modes/compliance/mode.js';
import { areSameFiles } from '../pipeline/cases/earlier-runs.js';
import { locateRules } from '../pipeline/cases/rule-quotes.js';
import { select } from '../pipeline/cases/suite.js';
import type { RunOptions } from '../pipeline/context.js';
import { pastWorkBeside } from '../report/past-work.js';
import type { Report } from '../report/reporter.js';
import { measurementsOf } from '../report/trials/measure.js';
import { reportOf } from '../report/trials/report.js';
import { summarize } from '../report/trials/summary.js';
import { isRunOf } from '../report/trials/trial-mode.js';
import { checksKnownTo } from '../runner/stored.js';
import { findSuiteHome } from '../suite/folder.js';
import { casesIn, withPool } from '../suite/pool.js';
import { loadSuite } from '../suite/suite.js';
import type { Case } from '../suite/types.js';
import { listed } from '../text/clip.js';
import { refuseUnknown } from '../text/nearest.js';
import { modeOfPlan, refuseWithoutTrials } from './open.js';

/** Holds the present arm of a stored run against a gate. It calls no agent and stores nothing. */
export async function judgeStoredRun(
  cwd: string,
  wanted: string,
  minCompliance = DEFAULT_MIN_COMPLIANCE,
  options: Pick<RunOptions, 'agents' | 'cases' | 'checks'> & { baseline?: Baseline },
): Promise<Report> {
  const run = await readIntactRun(cwd, wanted);
  refuseUnfit(run.name, run.plan);
  const agents = run.plan.agents.map((agent) => ({ id: agent.key, agent }));
  refuseUnknown('agent', options.agents, agents);

  const { runs, maxRuns, poolMaxRuns, gateMaxRuns }: ComplianceDesign = run.plan.design;
  const effects = isRunOf(complianceMode, run) ? effectsIn(summarize(complianceMode, run).results) : undefined;
  const design: CheckDesign = {
    kind: 'check',
    minCompliance,
    runs,
    maxRuns: gateMaxRuns ?? maxRuns,
    poolMaxRuns,
    effects: effects ?? (run.plan.design as CheckDesign).effects,
  };
  const root = await projectRoot(cwd);
  const today = withPool(await loadSuite(root, findSuiteHome(root, cwd)));
  const files = today.length > 0 ? (await findInstructions(root)).files : [];
  const todaysChecks = today.flatMap(({ checks }) => checks);
  const { goneRules, stale, imports } = await locateRules(root, files, todaysChecks);
  const plan: Plan = {
    ...run.plan,
    design,
    agents: agents.filter(({ id }) => options.agents?.includes(id) ?? true).map(({ agent }) => agent),
    cases: withThresholdsOf(today, select(run.plan.cases, options)),
    kinds: run.plan.kinds ?? kindsOf(run.plan.cases),
    goneRules: [...goneAtTheTime(run.plan), ...goneRules],
    derivedFrom: run.name,
    warnings: [
      ...new Set([
        ...run.plan.warnings,
        ...stale,
        ...gapsOf(run.plan, { instructions: files, imports }, today, options),
      ]),
    ],
    preparation: undefined,
    baseline: options.baseline,
  };
  refuseSomeJobs(run.plan, plan);
  if (plan.baseline) refuseUnrelated(plan.baseline, plan);
  // A trial with a filler had earlier turns, which those of a gate do not have.
  const records = trialsOf(run)
    .filter(({ filler }) => !filler)
    .map((record) => ({ ...record, calls: 0, cost: null }));
  return reportOf(checkMode, { ...run, plan, records }, { pastWork: pastWorkBeside(run) });
}

function refuseUnfit(name: string, plan: Plan): void {
  const { design, drafted, cases } = plan;
  const next = 'Name a run of compliance or check, or leave the name out to run the gate.';
  if (!modeOfPlan(plan).measuresRates || cases.length === 0) {
    throw new UserError(`Run ${name} is a ${design.kind} run, which holds no rates for a gate.`, next);
  }
  if (drafted) {
    throw new UserError(
      `Run ${name} used cases that nobody has reviewed.`,
      'Save them with "agents-bench init" first.',
    );
  }
}

/** The trials of the pool are one series, which cannot be taken apart afterwards. */
function refuseSomeJobs(stored: Plan, chosen: Plan): void {
  const [all, some] = [stored, chosen].map(({ cases }) => cases.find(({ jobs }) => jobs)?.jobs!.length);
  if (some === undefined || some === all) return;
  throw new UserError('--case cannot pick among the jobs of a stored run.', 'Pick standing checks with --check.');
}

/** Plans of 0.1.0 do not list these checks, but they have no rule for them. */
function goneAtTheTime({ cases, rules }: Plan): string[] {
  return cases.flatMap(({ checks }) =>
    checks.filter(({ id, rule }) => rule && !Object.hasOwn(rules, id)).map(({ id }) => id),
  );
}

/** Lists the ways in which the checkout differs from what the stored run tested. */
function gapsOf(
  stored: Plan,
  files: { instructions: InstructionFile[]; imports: InstructionFile[] },
  today: Case[],
  chosen: Pick<RunOptions, 'cases' | 'checks'>,
): string[] {
  if (today.length === 0) return [];
  const wasTested = checksKnownTo(stored);
  const untested = today
    .filter((entry) => casesIn(entry).some(({ id }) => chosen.cases?.includes(id) ?? true))
    .flatMap(({ checks }) => checks)
    .filter((check) => (chosen.checks?.includes(check.id) ?? true) && check.minCompliance !== 0)
    .filter((check) => !wasTested(check));
  return [
    untested.length > 0 &&
      `The run did not test these checks as they are now: ${listed(
        untested.map(({ id }) => id),
        5,
      )}.`,
    !areSameFiles(documentsOf(stored), stored.imports ? documentsOf(files) : files.instructions) &&
      'The instruction files have changed since the run.',
  ].filter((gap) => gap !== false);
}

/** A threshold is policy and not evidence, so today's counts. */
function withThresholdsOf(today: Case[], stored: Case[]): Case[] {
  const current = new Map(today.flatMap(({ checks }) => checks.map((check) => [check.id, check])));
  return stored.map((entry) => ({
    ...entry,
    checks: entry.checks.map((check) => ({ ...check, minCompliance: (current.get(check.id) ?? check).minCompliance })),
  }));
}

export async function loadBaseline(cwd: string, wanted: string): Promise<Baseline> {
  const run = await readIntactRun(cwd, wanted);
  const checks = measurementsOf(run)
    .filter(({ subject }) => subject.kind === 'check')
    .map(({ subject, point, conditions }) => ({ subject, tally: point.tally, conditions }));
  if (checks.length > 0) return { run: run.name, instructions: documentsOf(run.plan), checks };
  throw new UserError(
    `Run ${run.name} measured no check, so it is no baseline.`,
    'Name a run of compliance, check or decay.',
  );
}

async function readIntactRun(cwd: string, wanted: string): Promise<Run> {
  const folder = await locateRun(cwd, wanted);
  refuseWithoutTrials(folder);
  const run = readRun(folder);
  refuseDamaged(run);
  return run;
}
