import type { Agent } from '../agents/types.js';
import { UserError } from '../errors.js';
import type { Skill } from '../instructions/skills.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Workspaces } from '../workspace/types.js';
import { tryHiddenArm } from './hidden-arm.js';
import { refuseLeaks } from './leaks.js';
import { findLosses } from './losses.js';
import { findMisses } from './misses.js';
import { canRehearse, probeWith } from './probe.js';
import { examineSkills } from './skills.js';
import type { AgentHealth } from './types.js';

interface Examination {
  root: string;
  files: readonly InstructionFile[];
  rules: readonly RuleLocation[];
  skills: readonly Skill[];
  signal?: AbortSignal;
}

/** All that can be learnt of an agent for free. */
export async function examineAgent(
  agent: Agent,
  workspaces: Workspaces,
  { root, files, rules, skills, signal }: Examination,
): Promise<AgentHealth> {
  const { key, version } = agent.identity;
  const notes = agent.obstacle ? [agent.obstacle] : [];
  const health: AgentHealth = {
    agent: key,
    version,
    proven: false,
    undelivered: [],
    lost: [],
    probed: { subagents: [], compaction: false, scopedFiles: [] },
    unprobed: [],
    skills: [],
    works: null,
    problems: [],
    notes,
  };
  if (!canRehearse(agent)) {
    return { ...health, notes: ['No proof can be made: the requests of a command agent cannot be seen.'] };
  }
  const probe = probeWith(agent, workspaces, signal);
  try {
    const [misses, { works, received }] = await Promise.all([
      findMisses(rules, { probe, files, cwd: '.', fixes: agent.fixes }),
      tryHiddenArm(agent, workspaces, signal),
    ]);
    health.proven = true;
    health.works = works;
    health.undelivered = [...misses].map(([{ file, line, text }, miss]) => ({ file, line, text, ...miss }));
    for (const [tool, worked] of Object.entries(works)) {
      if (worked) continue;
      health.problems.push(
        `The trial ${tool} did not work. Look for a permission or hook in the repo's or the agent's settings.`,
      );
    }
    health.skills = await examineSkills(skills, agent.identity.kind, (folder) => probe(files, folder));
    const delivered = rules.filter((rule) => !misses.has(rule));
    if (delivered.length > 0) {
      const search = { agent, workspaces, root, files, cwd: '.', signal, alwaysCompacts: true };
      const { lost, probed, unprobed } = await findLosses(delivered, { ...search, atStart: await probe(files) });
      health.lost = [...lost].flatMap(([{ file, line, text }, losses]) =>
        losses.map(({ when, reason, fix }) => ({ file, line, text, when, reason, fix })),
      );
      Object.assign(health, { probed, unprobed });
    }
    await refuseLeaks(rules, received, { agent, sandbox: workspaces.sandbox, signal });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    health.problems.push(error.message);
  }
  return health;
}
