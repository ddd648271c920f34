import { join } from 'node:path';
import { resolveAgents } from '../agents/resolve.js';
import type { Agent } from '../agents/types.js';
import { findRepoRoot } from '../instructions/repo.js';
import { reportsFolderOf } from '../ledger/layout.js';
import { projectRoot } from '../ledger/locate.js';
import { loadConfig } from '../suite/config.js';
import { findSuiteHome } from '../suite/folder.js';
import { detectSandbox } from '../workspace/sandbox.js';
import type { SandboxKind } from '../workspace/types.js';
import type { Project, RunOptions } from './context.js';

export async function openProject(cwd: string): Promise<Project> {
  return projectAt(await findRepoRoot(cwd), cwd);
}

export async function openProjectOrFolder(cwd: string): Promise<Project> {
  return projectAt(await projectRoot(cwd), cwd);
}

async function projectAt(root: string, cwd: string): Promise<Project> {
  const suiteHome = findSuiteHome(root, cwd);
  const reportsFolder = reportsFolderOf(join(root, suiteHome));
  return { root, suiteHome, reportsFolder, config: await loadConfig(root, suiteHome) };
}

export async function chooseAgents(
  { root, agentsRoot = root, config, simulatedAgents }: Project,
  options: Pick<RunOptions, 'agents' | 'model' | 'sandbox'> & { rehearsalOnly?: boolean },
): Promise<{ agents: Agent[]; sandbox: SandboxKind }> {
  if (simulatedAgents) return { agents: simulatedAgents, sandbox: 'none' };
  const sandbox = options.sandbox ? await detectSandbox() : 'none';
  const { agents: names, model, rehearsalOnly } = options;
  return { agents: await resolveAgents({ names, model, config, root: agentsRoot, sandbox, rehearsalOnly }), sandbox };
}
