import { once } from 'node:events';
import type { z } from 'zod';
import { HEARTBEAT_MS, offerHeadSchema, OFFERS_CHANNEL, offerSchema } from '../messages.js';
import { WorkerSession } from './session.js';
import type { WorkerContext } from './types.js';

/** These values stand in for an offer of another release, which cannot be read and will be declined. */
const UNREAD_OFFER = { name: 'of another release', patience: 30, snapshots: {} };

interface JoinedRun {
  session: WorkerSession;
  name: string;
  patience: number;
  hashes: string[];
}

/** Opens a session for every run that is offered, until `signal` aborts. */
export async function serveRuns(context: WorkerContext, signal: AbortSignal): Promise<void> {
  const { redis, log } = context;
  const runs = new Map<string, JoinedRun>();
  const leaving = new Set<Promise<unknown>>();
  let secondsWithoutRedis = 0;

  const leave = (id: string, why: string): void => {
    const run = runs.get(id);
    if (!run) return;
    runs.delete(id);
    log(`Left run ${run.name}: ${why}`);
    const left = run.session.leave().finally(() => leaving.delete(left));
    leaving.add(left);
    void left.then(() => redis.clearKeys());
  };

  const receive = (offered: z.infer<typeof offerHeadSchema>): void => {
    if (offered.ended) return leave(offered.run, 'it has ended');
    if (runs.has(offered.run) || signal.aborted) return;
    const { name, patience, snapshots } = offerSchema.safeParse(offered).data ?? UNREAD_OFFER;
    log(`Joined run ${name}`);
    const hashes = Object.values<{ hash: string }>(snapshots).map(({ hash }) => hash);
    runs.set(offered.run, { session: new WorkerSession(context, offered), name, patience, hashes });
    context.snapshots.keepOnly([...runs.values()].flatMap(({ hashes }) => hashes));
  };

  // Without Redis the coordinator may well be alive, so trials go on and their results are kept.
  const heartbeat = (): void => {
    secondsWithoutRedis = redis.check() ? 0 : secondsWithoutRedis + 1;
    if (secondsWithoutRedis === 2) log(`Redis at ${redis.shown} is out of reach. Trying again.`);
    if (secondsWithoutRedis > 0) return;
    for (const [id, { session, patience }] of runs) {
      if (++session.missedHeartbeats > patience) leave(id, 'its coordinator stopped answering');
      else void session.report();
    }
  };

  await redis.listen(OFFERS_CHANNEL, offerHeadSchema, receive);
  await redis.clearKeys();
  const timer = setInterval(heartbeat, HEARTBEAT_MS);
  log(
    `Worker ${context.name} takes trials of ${context.agents.join(', ')} from ${redis.shown}, ${context.limit.concurrency} at a time`,
  );
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(timer);
  for (const id of runs.keys()) leave(id, 'this worker was stopped');
  await Promise.all(leaving);
}
