import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { availableAgents, keyVariablesOf } from '../../agents/resolve.js';
import { UserError } from '../../errors.js';
import { DEFAULT_MAX_RUNS, DEFAULT_MIN_COMPLIANCE } from '../../experiments/design.js';
import { isMeasured } from '../../experiments/tally.js';
import { withExemptions } from '../../github/exempt.js';
import { TOOL_ARCHIVE, toolArchive } from '../../github/tool-archive.js';
import { WORKFLOW_FILE, workflowOf } from '../../github/workflow.js';
import { withImports } from '../../instructions/imports.js';
import type { Run } from '../../ledger/types.js';
import { DEFAULT_BUDGET_USD } from '../../runner/budget.js';
import { estimateRun } from '../../runner/estimate.js';
import { parseCases } from '../../suite/cases.js';
import type { Case, Check } from '../../suite/types.js';
import { isUndelivered, type LatestResult, latestResults } from '../cases/latest-results.js';
import { outlineSuite } from '../cases/suite.js';
import type { Project, RunOptions } from '../mode.js';

export interface CiSetup {
  file: string;
  /** The copy of agents-bench that the workflow installs. */
  archive: string;
  dryRun: boolean;
  agent: string;
  secrets: string[];
  budget: number;
  /** The newest of the runs that the exemptions come from. */
  basis: string | null;
  isBudgetMeasured: boolean;
  /** The checks that no run has tried as they are now. */
  untried: string[];
  exempt: { check: string; rate: number | null; file: string }[];
}

/** Over the high end of the estimate, since a gate that runs out of money fails the build. */
const BUDGET_MARGIN = 1.5;
const INSTALLS = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'npm install --global pnpm && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install',
};

/** Writes the workflow, and exempts the checks that the last runs show would fail it. Calls no agent. */
export async function setUpCi(project: Project, options: RunOptions): Promise<CiSetup> {
  const { root, suiteHome, config, reportsFolder } = project;
  if (existsSync(join(root, WORKFLOW_FILE))) {
    throw new UserError('The workflow is there already.', 'Delete it to have it written anew.', {
      file: WORKFLOW_FILE,
    });
  }
  const suite = await outlineSuite(project, {}, { mayDraft: false });
  const wanted = options.agents?.[0] ?? config.agent;
  const latest = latestResults(reportsFolder, suite, ['compliance', 'check']);
  const agent = wanted ?? latest[0]?.result.agent ?? availableAgents(config)[0];
  const results = latest.filter(({ result }) => result.agent === agent);
  const run = results[0]?.run;
  const model = options.model ?? run?.plan.flags?.model;
  const failing = results.flatMap(failingCheck);
  const measured = run && gateCost(run, agent, suite.cases, failing, reportsFolder);
  const budget = options.budget ?? (measured ? Math.ceil(measured * BUDGET_MARGIN) : DEFAULT_BUDGET_USD);
  const secrets = await keyVariablesOf(agent, config, model);

  const workflow = workflowOf({
    ...{ agent, model, budget, secrets, suiteHome },
    instructionPaths: (await withImports(root, suite.instructions)).map(({ path }) => path),
    install: Object.entries(INSTALLS).find(([lockFile]) => existsSync(join(root, lockFile)))?.[1],
    exempt: failing.map(({ id }) => id),
  });
  const archive = join(suiteHome, TOOL_ARCHIVE);
  const files = new Map<string, string | Buffer>([
    ...exemptedFiles(root, failing),
    [archive, await toolArchive()],
    [WORKFLOW_FILE, workflow],
  ]);
  for (const [path, content] of options.dryRun ? [] : files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const exempt = failing.map(({ id, rate, definedAt }) => ({ check: id, rate, file: definedAt.file }));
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
    exempt,
    untried: suite.cases
      .flatMap(({ checks }) => checks)
      .filter((check) => check.minCompliance !== 0 && !results.some((entry) => entry.check === check))
      .map(({ id }) => id),
  };
}

/** A check that cannot be measured keeps a gate from being green just as one that fails does. */
function failingCheck({ check, run, result }: LatestResult): (Check & { rate: number | null })[] {
  const { present } = result;
  const rate = isMeasured(present) ? present.rate : null;
  const fails =
    rate === null
      ? isUndelivered(run.plan, result) || present.notExercised > present.outages
      : rate < (check.minCompliance ?? DEFAULT_MIN_COMPLIANCE);
  return fails && check.minCompliance !== 0 ? [{ ...check, rate }] : [];
}

/** Undefined where no call has told its price. */
function gateCost(run: Run, agent: string, cases: Case[], exempt: Check[], reportsFolder: string): number | undefined {
  const gated = (check: Check): Check =>
    exempt.some(({ id }) => id === check.id) ? { ...check, minCompliance: 0 } : check;
  const plan: Run['plan'] = {
    ...run.plan,
    design: { kind: 'check', minCompliance: DEFAULT_MIN_COMPLIANCE, maxRuns: DEFAULT_MAX_RUNS.gate },
    agents: run.plan.agents.filter(({ key }) => key === agent),
    cases: cases.map((entry) => ({ ...entry, checks: entry.checks.map(gated) })),
  };
  const { cost, basis } = estimateRun({ plan, records: [] }, { concurrency: 1 }, reportsFolder);
  return basis === 'measured' && cost[1] > 0 ? cost[1] : undefined;
}

function exemptedFiles(root: string, checks: Check[]): [string, string][] {
  return [...new Set(checks.map(({ definedAt }) => definedAt.file))].map((file) => {
    const ids = checks.filter(({ definedAt }) => definedAt.file === file).map(({ id }) => id);
    const before = readFileSync(join(root, file));
    const text = withExemptions(before.toString(), ids);
    const isExempt = (id: string): boolean =>
      parseCases(text.replace(/^\uFEFF/, ''), file).some((entry) =>
        entry.checks.some((check) => check.id === id && check.minCompliance === 0),
      );
    if (isUtf8(before) && ids.every(isExempt)) return [file, text];
    const next = 'Add "min_compliance: 0" to them by hand, and run this again.';
    throw new UserError(`The checks ${ids.join(', ')} could not be exempted safely.`, next, { file });
  });
}
