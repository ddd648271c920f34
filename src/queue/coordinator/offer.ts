import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { AgentIdentity } from '../../agents/types.js';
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
  const offered = ({ key, kind, version, model }: AgentIdentity): Offer['agents'][number] => ({
    key,
    kind,
    version,
    model,
  });
  return {
    run: randomUUID(),
    toolVersion: packageVersion(),
    name: basename(runFolder),
    patience: Math.ceil(waitSeconds / 2),
    agents: plan.agents.map(offered),
    judge: plan.judge && offered(plan.judge),
    sandboxed: sandbox !== 'none',
    network,
    prepare,
    bundled: plan.tasks.some(({ bundled }) => bundled),
    instructionPaths: plan.instructions.map(({ path }) => path),
    snapshots,
  };
}
