import type { InstructionFile } from '../../instructions/types.js';
import { whyUndelivered } from '../../ledger/delivery.js';
import type { Run } from '../../ledger/types.js';
import { meaningOf } from '../../suite/meaning.js';
import { sha256 } from '../../text/hash.js';
import { isMeasured } from '../../experiments/tally.js';
import { indexTrials, tallyTrials } from '../trials.js';
import type { Conditions, Subject, TrendPoint } from './types.js';

/** What one run measured of one check or task. */
export interface Measurement {
  subject: Subject;
  point: TrendPoint;
  conditions: Conditions;
  instructions: InstructionFile[];
}

/** With the instructions in place and no padding. What could have no verdict in its own run is left out. */
export function measurementsOf(run: Run): Measurement[] {
  const { design, agents, cases, tasks, instructions, snapshots, createdAt } = run.plan;
  const trialsFor = indexTrials(run);
  const subjects = [
    ...tasks.map(({ id, hash }) => ({ kind: 'task' as const, id, owner: id, definition: hash, code: snapshots[id] })),
    ...cases.flatMap(({ id: owner, prompts, setup, cwd, checks }) =>
      checks.map((check) => {
        const definition = sha256(JSON.stringify([prompts, setup, cwd, meaningOf(check)]));
        return { kind: 'check' as const, id: check.id, owner, definition, code: snapshots.repo };
      }),
    ),
  ];
  return agents.flatMap((agent) =>
    subjects.flatMap(({ kind, id, owner, definition, code }) => {
      const trials = trialsFor(agent.key, owner).filter(({ arm, depth }) => arm === 'present' && depth === 0);
      const tally = tallyTrials(trials, id);
      if (!isMeasured(tally) || whyUndelivered(run.plan, agent.key, id) !== undefined) return [];
      const fixed = kind === 'task' || design.runs !== undefined;
      const model = [...new Set(trials.flatMap((trial) => trial.model ?? []))].sort().join(' and ') || agent.model;
      return {
        subject: { agent: agent.key, simulated: agent.simulated, kind, id },
        point: { run: run.name, createdAt, tally },
        conditions: { model, version: agent.version, settings: agent.settingsHash, definition, code, fixed },
        instructions,
      };
    }),
  );
}

export function keyOf({ agent, simulated, kind, id }: Subject): string {
  return JSON.stringify([agent, simulated, kind, id]);
}
