import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { simulatedAgent } from '../agents/simulated/agent.js';
import { ablatePlanner } from '../modes/ablate/planner.js';
import { compliancePlanner } from '../modes/compliance/planner.js';
import { decayPlanner } from '../modes/decay/planner.js';
import { packageRoot } from '../package.js';
import type { Project, RunOptions } from '../pipeline/context.js';
import type { Planner } from '../pipeline/planner.js';
import { openProjectOrFolder } from '../pipeline/project.js';
import { loadConfig } from '../suite/config.js';

const SAMPLE = join(packageRoot, 'cases', 'sample');
const SAMPLE_HISTORY = ['Start the API', 'List the books', 'Generate the models'];

export const DEMO_PLANNERS: Record<string, Planner> = {
  compliance: compliancePlanner(),
  ablate: ablatePlanner('service-layer'),
  decay: decayPlanner({ mode: 'prompt' }),
};

/** Opens the sample repo. Agents named with `--agent` are set up as the config of the current folder says. */
export async function demoProject(cwd: string, { agents }: Pick<RunOptions, 'agents'>): Promise<Project> {
  const sample = await loadConfig(SAMPLE);
  const project = {
    root: SAMPLE,
    suiteHome: '.',
    reportsFolder: demoReportsFolder(),
    config: sample,
    subjects: SAMPLE_HISTORY,
  };
  if (!agents) return { ...project, simulatedAgents: [simulatedAgent(SAMPLE)] };
  const own = await openProjectOrFolder(cwd);
  return { ...project, agentsRoot: own.root, config: { ...sample, agents: own.config.agents } };
}

/** An installed package may be read-only, and the user's own folder is not ours to write to. */
function demoReportsFolder(): string {
  if (!packageRoot.split(sep).includes('node_modules')) return join(packageRoot, 'reports');
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'agents-bench', 'reports');
}
