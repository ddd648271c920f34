import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { availableAgents, keyVariablesOf } from '../agents/resolve.js';
import { UserError } from '../errors.js';
import { DEFAULT_MIN_COMPLIANCE, GATE_MAX_RUNS } from '../experiments/suite-gate.js';
import { isMeasured } from '../experiments/tally.js';
import { withThresholds } from '../github/thresholds.js';
import { TOOL_ARCHIVE, toolArchive } from '../github/tool-archive.js';
import { WORKFLOW_FILE, workflowOf } from '../github/workflow.js';
import { treeOnDisk } from '../instructions/tree.js';
import type { Plan, Run } from '../ledger/types.js';
import type { CheckDesign } from '../modes/check/design.js';
import { checkMode } from '../modes/check/mode.js';
import { complianceMode } from '../modes/compliance/mode.js';
import { isUndelivered, type LatestResult, latestResults } from '../pipeline/cases/latest-results.js';
import { outlineSuite } from '../pipeline/cases/suite.js';
import { agentConfigPaths } from '../pipeline/agent-config.js';
import type { Project, RunOptions } from '../pipeline/context.js';
import { judgeSettingFor } from '../pipeline/judge.js';
import { DEFAULT_BUDGET_USD } from '../runner/budget.js';
import { estimateRun } from '../runner/estimate.js';
import { supportedThreshold } from '../stats/gate.js';
import { parseCases } from '../suite/cases.js';
import { parseStandingChecks } from '../suite/standing-checks.js';
import type { Case, Check } from '../suite/types.js';
import { writeToRepo } from '../suite/write.js';
import { groupBy } from '../text/group-by.js';

export interface CiSetup {
  file: string;
  archive: string;
  dryRun: boolean;
  agent: string;
  secrets: string[];
  budget: number;
  /** This is the newest of the runs that the thresholds come from. */
  basis: string | null;
  isBudgetMeasured: boolean;
  /** These are the checks that no run has tried as they are now. */
  untried: string[];
  /** These are the checks whose rule is gone. They are left as they are, for the user to mend. */
  gone: string[];
  /** These are the checks that would fail the gate, and got the threshold that their trials support. */
  lowered: WeakCheck[];
  /** These checks would fail the gate, and their trials support no threshold at all. */
  exempt: WeakCheck[];
}

interface WeakCheck {
  check: string;
  rate: number | null;
  threshold: number;
  file: string;
}

/** The budget is this many times the high end of the estimate, since a gate that runs out of money fails the build. */
const BUDGET_MARGIN = 1.5;
const INSTALLS = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'npm install --global pnpm && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install',
};

/** Writes the workflow, and lowers the threshold of the checks that the last runs show would fail it. Calls no agent. */
export async function setUpCi(project: Project, options: RunOptions): Promise<CiSetup> {
  const { root, suiteHome, config, reportsFolder } = project;
  if (existsSync(join(root, WORKFLOW_FILE))) {
    throw new UserError('The workflow is there already.', 'Delete it to have it written anew.', {
      file: WORKFLOW_FILE,
    });
  }
  const suite = await outlineSuite(project, {}, { mayDraft: false });
  const wanted = options.agents?.[0] ?? config.agent;
  const latest = latestResults<LatestResult['result']>(reportsFolder, suite, [complianceMode, checkMode]);
  const agent = wanted ?? latest[0]?.result.agent ?? availableAgents(config)[0];
  const results = latest.filter(({ result }) => result.agent === agent);
  const run = results[0]?.run;
  const model = options.model ?? run?.plan.flags?.model;
  const gated = suite.cases.flatMap(({ checks }) => checks).filter(({ minCompliance }) => minCompliance !== 0);
  const gone = suite.goneRules.filter((id) => gated.some((check) => check.id === id));
  const weak = results.filter(({ check }) => !gone.includes(check.id)).flatMap(weakCheck);
  const exempt = weak.filter(({ threshold }) => threshold === 0);
  const measured = run && gateCost(run, agent, suite.cases, weak, reportsFolder);
  const budget = options.budget ?? (measured ? Math.ceil(measured * BUDGET_MARGIN) : DEFAULT_BUDGET_USD);
  const judging = judgeSettingFor(project, suite.cases);
  const judge = judging?.agent ?? agent;
  const judgeSecrets = judging ? keyVariablesOf(judge, config, judging.model) : [];
  const secrets = [...new Set([...keyVariablesOf(agent, config, model), ...judgeSecrets])];

  const agentConfig = await agentConfigPaths(await treeOnDisk(root));
  const workflow = workflowOf({
    agent,
    judge,
    model,
    budget,
    secrets,
    suiteHome,
    watched: [...[...suite.instructions, ...suite.imports].map(({ path }) => path), ...agentConfig],
    install: Object.entries(INSTALLS).find(([lockFile]) => existsSync(join(root, lockFile)))?.[1],
    exempt: exempt.map(({ check }) => check),
  });
  const archive = join(suiteHome, TOOL_ARCHIVE);
  const files = new Map<string, string | Buffer>([
    ...editedSuiteFiles(root, weak, gated),
    [archive, await toolArchive()],
    [WORKFLOW_FILE, workflow],
  ]);
  for (const [path, content] of options.dryRun ? [] : files) writeToRepo(root, path, content);
  const isBudgetMeasured = options.budget === undefined && Boolean(measured);
  return {
    file: WORKFLOW_FILE,
    archive,
    dryRun: options.dryRun,
    agent,
    secrets,
    budget,
    basis: run?.name ?? null,
    isBudgetMeasured,
    gone,
    lowered: weak.filter(({ threshold }) => threshold > 0),
    exempt,
    untried: gated
      .filter((check) => !gone.includes(check.id) && !results.some((entry) => entry.check === check))
      .map(({ id }) => id),
  };
}

/** A check that cannot be measured keeps a gate from being green just as one that fails does. */
function weakCheck({ check, run, result }: LatestResult): WeakCheck[] {
  const { present } = result;
  const rate = isMeasured(present) ? present.rate : null;
  const fails =
    rate === null
      ? isUndelivered(run.plan, result) || present.notExercised > present.outages
      : rate < (check.minCompliance ?? DEFAULT_MIN_COMPLIANCE);
  if (!fails || check.minCompliance === 0) return [];
  const threshold = rate === null ? 0 : supportedThreshold(present);
  return [{ check: check.id, rate, threshold, file: check.definedAt.file }];
}

/** Returns undefined if no call has reported its price. */
function gateCost(
  run: Run,
  agent: string,
  cases: Case[],
  weak: WeakCheck[],
  reportsFolder: string,
): number | undefined {
  const gated = (check: Check): Check => ({
    ...check,
    minCompliance: weak.find((one) => one.check === check.id)?.threshold ?? check.minCompliance,
  });
  const plan: Plan<CheckDesign> = {
    ...run.plan,
    design: { kind: 'check', minCompliance: DEFAULT_MIN_COMPLIANCE, maxRuns: GATE_MAX_RUNS },
    agents: run.plan.agents.filter(({ key }) => key === agent),
    cases: cases.map((entry) => ({ ...entry, checks: entry.checks.map(gated) })),
  };
  const { cost, basis } = estimateRun(checkMode, { plan, records: [] }, { concurrency: 1 }, reportsFolder);
  return basis === 'measured' && cost[1] > 0 ? cost[1] : undefined;
}

function editedSuiteFiles(root: string, weak: WeakCheck[], gated: Check[]): [string, string][] {
  return [...groupBy(weak, ({ file }) => file)].map(([file, own]) => {
    const before = readFileSync(join(root, file));
    const text = withThresholds(before.toString(), new Map(own.map(({ check, threshold }) => [check, threshold])));
    const yaml = text.replace(/^\uFEFF/, '');
    const edited = gated.some(({ isStanding, definedAt }) => isStanding && definedAt.file === file)
      ? parseStandingChecks(yaml, file)
      : parseCases(yaml, file).flatMap(({ checks }) => checks);
    const isSet = ({ check, threshold }: WeakCheck): boolean =>
      edited.some(({ id, minCompliance }) => id === check && minCompliance === threshold);
    if (isUtf8(before) && own.every(isSet)) return [file, text];
    const wanted = own.map(({ check, threshold }) => `"min_compliance: ${threshold}" to ${check}`).join(', ');
    throw new UserError('This file could not be edited safely.', `Add ${wanted} by hand, and run this again.`, {
      file,
    });
  });
}
