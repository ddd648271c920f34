import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { Plan } from '../../ledger/types.js';
import { packageVersion } from '../../package.js';
import type { Offer } from '../messages.js';

interface OfferedRun {
  plan: Plan;
  runFolder: string;
  snapshots: Offer['snapshots'];
  waitSeconds: number;
}

/** The id is new on every start, so that the messages of a killed coordinator never reach the resumed one. */
export function offerOf({ plan, runFolder, snapshots, waitSeconds }: OfferedRun): Offer {
  const { sandbox, network, prepare } = plan.environment;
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
    snapshots,
  };
}
