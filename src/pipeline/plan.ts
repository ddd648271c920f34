import { randomInt } from 'node:crypto';
import type { Agent } from '../agents/types.js';
import { bothOf } from '../both.js';
import { withItsDefaults } from '../doctor/defaults.js';
import { refuseHopelessGate } from '../experiments/gate-power.js';
import { POOL_MAX_RUNS } from '../experiments/pool-schedule.js';
import { findSkills } from '../instructions/skills.js';
import { documentsOf } from '../ledger/documents.js';
import { experimentOf } from '../ledger/history.js';
import type { Plan } from '../ledger/types.js';
import { packageVersion } from '../package.js';
import { findProblems } from '../problems/find.js';
import { estimateRun } from '../runner/estimate.js';
import { rubricOf } from '../scoring/rubric.js';
import type { SandboxKind } from '../workspace/types.js';
import type { RunContext } from './context.js';
import { chooseTrialAgents } from './executor.js';
import { chooseJudge, judgeSettingFor } from './judge.js';
import type { Outline, PlannedRun, Planner } from './planner.js';

/** Works out what a new run would do. It writes nothing and calls no model. */
export async function planNewRun(planner: Planner, context: RunContext): Promise<PlannedRun> {
  const { project, options, signal } = context;
  const [outlined, { agents: resolved, sandbox }] = await bothOf(
    planner.outline(project, options),
    chooseTrialAgents(project, options),
  );
  planner.admit?.(resolved, outlined);
  const outline = (await planner.fit?.(outlined, resolved)) ?? outlined;
  const agents = await Promise.all(
    resolved.map((agent) => withItsDefaults(agent, { root: project.root, sandbox, signal })),
  );
  const documents = documentsOf(outline);
  const problems =
    documents.length > 0 ? await findProblems(project.root, documents, await findSkills(project.root)) : [];
  const draft = { ...planOf(outline, agents, sandbox, context), problems };
  const setting = judgeSettingFor(project, draft.cases);
  const judge = setting && (await chooseJudge(project, setting, draft, { rehearsalOnly: !!options.queue }));
  const plan = judge ? { ...draft, judge: { ...judge.identity, setting } } : draft;
  refuseHopelessGate(planner.mode, experimentOf(planner.mode, plan), options.maxCalls);
  const limits = { budget: options.budget, maxCalls: options.maxCalls };
  return { planner, plan, agents, judge, limits, start: { kind: 'new', outline } };
}

/** Shows the plan and its cost, and asks. A dry run is never approved. `notes` name calls that the plan lacks. */
export async function approve(
  { planner, plan, limits, start }: PlannedRun,
  context: RunContext,
  notes: string[] = [],
): Promise<boolean> {
  const { project, options, display } = context;
  const run = start.kind === 'resumed' ? start.run : { plan, records: [] };
  const estimate = estimateRun(planner.mode, run, { ...options, ...limits }, project.reportsFolder);
  await display.showPlan(plan, { ...estimate, notes: [...notes, ...estimate.notes] });
  if (options.dryRun) return false;
  if (start.kind === 'resumed') return display.confirm(`Go on with run ${start.run.name}?`);
  return project.simulatedAgents !== undefined || display.confirm('Start?');
}

function planOf(outline: Outline, agents: Agent[], sandbox: SandboxKind, { project, options }: RunContext): Plan {
  const { share, prepare, network } = project.config;
  const hasLongPool = options.maxRuns === undefined && outline.cases?.some(({ jobs }) => jobs);
  return {
    format: 1,
    toolVersion: packageVersion(),
    createdAt: new Date().toISOString(),
    seed: options.seed ?? randomInt(2 ** 31),
    design: hasLongPool ? { ...outline.design, poolMaxRuns: POOL_MAX_RUNS } : outline.design,
    agents: agents.map(({ identity }) => identity),
    cases: outline.cases ?? [],
    kinds: outline.kinds,
    tasks: outline.tasks ?? [],
    standing: outline.standing,
    rubric: outline.tasks && rubricOf(project.config.rubric),
    instructions: outline.instructions ?? [],
    imports: outline.imports,
    arms: outline.arms ?? {},
    patches: outline.patches,
    rules: outline.rules ?? {},
    goneRules: outline.goneRules,
    delivery: {},
    snapshots: {},
    environment: { sandbox, share, prepare, network },
    timeoutSeconds: options.timeoutSeconds,
    flags: {
      budget: options.budget,
      maxCalls: options.maxCalls,
      model: options.model,
      fresh: options.fresh || undefined,
    },
    preparation: outline.preparation,
    baseline: outline.baseline,
    drafted: outline.drafted ?? false,
    warnings: outline.warnings ?? [],
  };
}
