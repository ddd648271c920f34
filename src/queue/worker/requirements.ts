import { join } from 'node:path';
import { identityChange } from '../../agents/identity.js';
import { resolveAgents } from '../../agents/resolve.js';
import type { Agent } from '../../agents/types.js';
import { ignorePatternOf } from '../../text/escape.js';
import { findShares } from '../../workspace/files/shares.js';
import { covers, parseEndpoint } from '../../workspace/network/endpoints.js';
import type { Offer } from '../messages.js';
import type { WorkerConfig } from './types.js';

/* A worker declines unless it can give a trial exactly what the plan says, within what its own config allows. */

export function requireEnvironment(offer: Offer, { sandbox, config }: WorkerConfig): void {
  if (offer.sandboxed && sandbox === 'none') throw new Error('the run needs a sandbox, and it has --no-sandbox.');
  const own = config.network;
  if (own === 'all') return;
  const isAllowed = (entry: string): boolean => {
    // An entry without a port asks for every port, which only another entry without a port covers.
    const { host, port = -1 } = parseEndpoint(entry);
    return own.some((allowed) => covers(parseEndpoint(allowed), host, port));
  };
  const missing = offer.network === 'all' ? ['all'] : offer.network.filter((entry) => !isAllowed(entry));
  if (missing.length > 0) throw new Error(`the "network" of its config lacks ${missing.join(', ')}.`);
}

export async function requireAgent(planned: Offer['agents'][number], worker: WorkerConfig): Promise<Agent> {
  const { key, model } = planned;
  if (!worker.agents.includes(key)) throw new Error(`its config does not name the agent ${key}.`);
  const [agent] = (await resolveAgents({ ...worker, names: [key], model: model ?? undefined })) as [Agent];
  const change = identityChange(planned, agent.identity);
  if (!change) return agent;
  throw new Error(`its ${key} has ${change.part} ${change.actual}, and the run's has ${change.planned}.`);
}

/** The worker's config may name the judge under `judge` alone, and the worker then runs no trials of that agent. */
export function requireJudge(planned: Offer['agents'][number], worker: WorkerConfig): Promise<Agent> {
  return requireAgent(planned, { ...worker, agents: worker.agents.concat(worker.config.judge?.agent ?? []) });
}

/** Throws unless this worker may share all the needed folders. Returns globs that match them and no others. */
export async function requireShares(needed: string[], root: string, allowed: string[]): Promise<string[]> {
  const neighbours = needed.map((path) => join(path, '..', '.neighbour')).filter((path) => !/^(\/|\.\.\/)/.test(path));
  const found = await findShares(root, root, allowed, neighbours);
  const missing = needed.filter((path) => !found.some((share) => share.path === `repo/${path}`));
  if (missing.length === 0) return needed.map(ignorePatternOf);
  throw new Error(
    `it cannot provide the shared folder ${missing.join(', ')}, which must be in its folder and in its config's "share".`,
  );
}
