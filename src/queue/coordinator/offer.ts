import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { Plan } from '../../ledger/types.js';
import { packageVersion } from '../../package.js';
import type { Offer } from '../messages.js';

interface OfferedRun {
  plan: Plan;
  runFolder: string;
  /** These are the shared folders of each snapshot, by its key. */
  shared: Record<string, string[]>;
  waitSeconds: number;
}

/** The id is new on every start, so that the messages of a killed coordinator never reach the resumed one. */
export function offerOf({ plan, runFolder, shared, waitSeconds }: OfferedRun): Offer {
  const { sandbox, network, prepare } = plan.environment;
  const snapshots = Object.entries(plan.snapshots).map(([key, hash]) => [key, { hash, shared: shared[key] }]);
  return {
    run: randomUUID(),
    toolVersion: packageVersion(),
    name: basename(runFolder),
    patience: Math.ceil(waitSeconds / 2),
    agents: plan.agents.map(({ key, kind, version, model }) => ({ key, kind, version, model })),
    sandboxed: sandbox !== 'none',
    network,
    prepare,
    bundled: plan.tasks.some(({ bundled }) => bundled),
    instructionPaths: plan.instructions.map(({ path }) => path),
    snapshots: Object.fromEntries(snapshots) as Offer['snapshots'],
  };
}
