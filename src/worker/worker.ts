import { hostname } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../errors.js';
import { chooseAgents, openProjectOrFolder } from '../pipeline/project.js';
import { openConnection } from '../queue/connection.js';
import { serveRuns } from '../queue/worker/serve.js';
import { SnapshotCache } from '../queue/worker/snapshot-cache.js';
import { CONFIG_FILE } from '../suite/folder.js';
import type { Config } from '../suite/types.js';
import { copyService } from '../tasks/bundled.js';
import { withScratch } from '../workspace/scratch.js';

interface WorkerOptions {
  queue: string;
  agents?: string[];
  concurrency: number;
  sandbox: boolean;
  log(text: string): void;
  signal: AbortSignal;
}

/** Takes trials from a queue until `signal` aborts. */
export async function runWorker(cwd: string, options: WorkerOptions): Promise<void> {
  const { log, signal } = options;
  const redis = await openConnection(options.queue);
  try {
    const project = await openProjectOrFolder(cwd);
    const { root, config } = project;
    const agents = agentsNamedIn(config, options.agents);
    const { sandbox } = await chooseAgents(project, { agents, sandbox: options.sandbox });
    if (sandbox === 'none') log('With no sandbox, whoever can write to this Redis can run any command as you.');
    await withScratch(root, (scratch) => {
      const service = join(scratch, 'pantry-service');
      let copying: Promise<void> | undefined;
      const serviceRoot = (): Promise<string> => (copying ??= copyService(service)).then(() => service);
      const name = `${hostname()}:${process.pid}`;
      const [limit, snapshots] = [pLimit(options.concurrency), new SnapshotCache(scratch)];
      return serveRuns({ root, config, agents, sandbox, name, redis, limit, snapshots, serviceRoot, log }, signal);
    });
  } finally {
    redis.close();
  }
}

function agentsNamedIn(config: Config, chosen?: string[]): string[] {
  const named = [...new Set([...Object.keys(config.agents), ...(config.agent ? [config.agent] : [])])];
  const unnamed = chosen?.find((key) => !named.includes(key));
  if (named.length > 0 && unnamed === undefined) return chosen ?? named;
  throw new UserError(
    `A worker runs only agents that its own config names, and this one ${unnamed ? `lacks ${unnamed}` : 'names none'}.`,
    `Add it, such as: agents: { ${unnamed ?? 'claude'}: {} }`,
    { file: CONFIG_FILE },
  );
}
