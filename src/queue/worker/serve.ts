import { once } from 'node:events';
import type { z } from 'zod';
import { BEAT_MS, offerHeadSchema, OFFERS_CHANNEL, offerSchema } from '../messages.js';
import { Seat } from './seat.js';
import type { Workshop } from './types.js';

/** For an offer of another release, which is only declined. */
const UNREAD_OFFER = { name: 'of another release', patience: 30, snapshots: {} };

interface JoinedRun {
  seat: Seat;
  name: string;
  patience: number;
  hashes: string[];
}

/** Takes a seat in every run that is offered, until `signal` aborts. */
export async function serveRuns(shop: Workshop, signal: AbortSignal): Promise<void> {
  const { link, log } = shop;
  const runs = new Map<string, JoinedRun>();
  const leaving = new Set<Promise<unknown>>();
  let beatsWithoutRedis = 0;

  const leave = (id: string, why: string): void => {
    const run = runs.get(id);
    if (!run) return;
    runs.delete(id);
    log(`Left run ${run.name}: ${why}`);
    const left = run.seat.leave().finally(() => leaving.delete(left));
    leaving.add(left);
    void left.then(() => link.clearKeys());
  };

  const hear = (offered: z.infer<typeof offerHeadSchema>): void => {
    if (offered.ended) return leave(offered.run, 'it has ended');
    if (runs.has(offered.run) || signal.aborted) return;
    const { name, patience, snapshots } = offerSchema.safeParse(offered).data ?? UNREAD_OFFER;
    log(`Joined run ${name}`);
    const hashes = Object.values<{ hash: string }>(snapshots).map(({ hash }) => hash);
    runs.set(offered.run, { seat: new Seat(shop, offered), name, patience, hashes });
    shop.snapshots.keepOnly([...runs.values()].flatMap(({ hashes }) => hashes));
  };

  // Without Redis nothing is known of the coordinator, so trials go on and their results are kept.
  const beat = (): void => {
    beatsWithoutRedis = link.check() ? 0 : beatsWithoutRedis + 1;
    if (beatsWithoutRedis === 2) log(`Redis at ${link.shown} is out of reach. Trying again.`);
    if (beatsWithoutRedis > 0) return;
    for (const [id, { seat, patience }] of runs) {
      if (++seat.silentBeats > patience) leave(id, 'its coordinator stopped answering');
      else void seat.report();
    }
  };

  await link.listen(OFFERS_CHANNEL, offerHeadSchema, hear);
  await link.clearKeys();
  const timer = setInterval(beat, BEAT_MS);
  log(
    `Worker ${shop.name} takes trials of ${shop.agents.join(', ')} from ${link.shown}, ${shop.slots.concurrency} at a time`,
  );
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(timer);
  for (const id of runs.keys()) leave(id, 'this worker was stopped');
  await Promise.all(leaving);
}
