import { availableAgents, resolveAgents } from '../agents/resolve.js';
import { verifyExamples } from '../checks/examples.js';
import { examineAgent } from '../doctor/examine.js';
import type { DoctorReport } from '../doctor/types.js';
import { findInstructions } from '../instructions/find.js';
import { withImports } from '../instructions/imports.js';
import { splitRules } from '../instructions/rules.js';
import { findSkills } from '../instructions/skills.js';
import { locateRules } from '../pipeline/cases/rule-quotes.js';
import { repoSource } from '../pipeline/cases/suite.js';
import type { Project, RunOptions } from '../pipeline/context.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import { detectSandbox } from '../workspace/sandbox.js';
import { withWorkspaces } from '../workspace/with-workspaces.js';

/** Checks the suite, `prepare` and each agent, at no cost, and writes nothing into the repo. */
export async function runDoctor(
  project: Project,
  options: Pick<RunOptions, 'agents' | 'model' | 'sandbox'>,
  { signal, onAgent }: { signal: AbortSignal; onAgent(key: string): void },
): Promise<DoctorReport> {
  const { root, config } = project;
  const [found, suite] = await Promise.all([findInstructions(root), loadSuite(root, project.suiteHome)]);
  const checks = allChecksOf(suite);
  await verifyExamples(checks);
  const { stale } = await locateRules(root, found.files, checks);
  const files = await withImports(root, found.files);
  const rules = splitRules(files);
  const skills = await findSkills(root);
  const sandbox = options.sandbox ? await detectSandbox() : 'none';
  const names = options.agents ?? availableAgents(config);
  const agents = await resolveAgents({ names, model: options.model, config, root, sandbox, rehearsalOnly: true });

  const { share, prepare, network } = config;
  const settings = { root, sandbox, share, prepare, network, signal };
  return withWorkspaces(repoSource(project, found.files), settings, async (workspaces, snapshot) => {
    const healths = [];
    for (const agent of agents) {
      onAgent(agent.identity.key);
      healths.push(await examineAgent(agent, workspaces, { root, files, rules, skills, signal }));
    }
    const noFiles = files.length === 0 ? ['There is no instruction file. Write an AGENTS.md.'] : [];
    return {
      agents: healths,
      sandbox,
      rules: rules.length,
      suite: { cases: suite.cases.length, checks: checks.length },
      prepare: prepare ?? null,
      warnings: [...noFiles, ...found.warnings, ...stale, ...snapshot.warnings],
    };
  });
}
