import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { simulatedAgent } from '../agents/simulated/agent.js';
import { packageRoot } from '../package.js';
import { loadConfig } from '../suite/config.js';
import { complianceMode } from '../modes/cases/compliance.js';
import type { Mode, Project, RunOptions } from '../modes/mode.js';
import { openProjectOrFolder } from '../modes/project.js';

const SAMPLE = join(packageRoot, 'cases', 'sample');
const SAMPLE_HISTORY = ['Start the API', 'List the books', 'Generate the models'];

export const DEMO_MODES: Record<string, () => Mode | Promise<Mode>> = {
  compliance: () => complianceMode(),
  ablate: async () => (await import('../modes/cases/ablate.js')).ablateMode('service-layer'),
  decay: async () => (await import('../modes/cases/decay.js')).decayMode({ mode: 'prompt' }),
};

/** The sample repo. Agents named with `--agent` are set up as the config of the current folder says. */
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
