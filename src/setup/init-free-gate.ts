import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { agentsAtHand } from '../agents/resolve.js';
import { isFreeOnDiff } from '../checks/needs.js';
import { UserError } from '../errors.js';
import { AUDIT_WORKFLOW_FILE, auditWorkflowOf } from '../github/audit-workflow.js';
import { TOOL_ARCHIVE, toolArchive } from '../github/tool-archive.js';
import { runFoldersIn, hasPlan } from '../ledger/locate.js';
import type { Project, RunOptions } from '../pipeline/context.js';
import { loadSuite } from '../suite/suite.js';
import { writeToRepo } from '../suite/write.js';

export interface FreeGateSetup {
  file: string;
  archive: string;
  dryRun: boolean;
  checks: number;
  /** The gate can enforce only these of the standing checks. */
  enforced: string[];
}

/** Whether there are standing checks, but no case or no agent that a paid gate could run. */
export async function hasOnlyFreeGate(
  { root, suiteHome, config, reportsFolder }: Project,
  options: RunOptions,
): Promise<boolean> {
  const { cases, standing } = await loadSuite(root, suiteHome);
  const knowsAgent =
    options.agents ?? config.agent ?? agentsAtHand(config)[0] ?? runFoldersIn(reportsFolder).find(hasPlan);
  return standing.length > 0 && (cases.length === 0 || knowsAgent === undefined);
}

/** Writes the workflow that runs `audit --diff` on each pull request. */
export async function setUpFreeGate({ root, suiteHome }: Project, { dryRun }: RunOptions): Promise<FreeGateSetup> {
  const file = AUDIT_WORKFLOW_FILE;
  if (existsSync(join(root, file)))
    throw new UserError('The workflow is there already.', 'Delete it to have it written anew.', { file });
  const { standing } = await loadSuite(root, suiteHome);
  if (standing.length === 0)
    throw new UserError('There are no saved standing checks to gate on.', 'Run "agents-bench init" first.');
  const archive = join(suiteHome, TOOL_ARCHIVE);
  const files = dryRun ? {} : { [archive]: await toolArchive(), [file]: auditWorkflowOf(suiteHome) };
  for (const [path, content] of Object.entries(files)) writeToRepo(root, path, content);
  return {
    file,
    archive,
    dryRun,
    checks: standing.length,
    enforced: standing.filter(isFreeOnDiff).map(({ id }) => id),
  };
}
