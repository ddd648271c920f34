import type { Agent } from '../agents/types.js';
import { needsJudge } from '../checks/needs.js';
import type { Plan } from '../ledger/types.js';
import type { Case, JudgeConfig } from '../suite/types.js';
import type { Project } from './context.js';
import { chooseAgents } from './project.js';

/** Returns the config's `judge`, if it names anything and one of these cases has a question for it. */
export function judgeSettingFor({ config, simulatedAgents }: Project, cases: readonly Case[]): JudgeConfig | undefined {
  const { agent, model } = config.judge ?? {};
  const isNeeded = !simulatedAgents && cases.some(({ checks }) => checks.some(needsJudge));
  return isNeeded && (agent ?? model) ? { agent, model } : undefined;
}

/** A setting that names only a model means that model of the first agent under test. */
export async function chooseJudge(
  project: Project,
  setting: JudgeConfig,
  { agents: [first], environment }: Pick<Plan, 'agents' | 'environment'>,
  { rehearsalOnly = false } = {},
): Promise<Agent> {
  const { agent = first!.key, model } = setting;
  const sandbox = environment.sandbox !== 'none';
  return (await chooseAgents(project, { agents: [agent], model, sandbox, rehearsalOnly })).agents[0]!;
}
