import { basename } from 'node:path';
import { isMeasured } from '../../experiments/tally.js';
import { wholeLines } from '../../ledger/chain.js';
import { whyUndelivered } from '../../ledger/delivery.js';
import { damageIn } from '../../ledger/integrity.js';
import { readLedgerText, readPlan } from '../../ledger/read.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { meaningOf } from '../../suite/meaning.js';
import { groupBy } from '../../text/group-by.js';
import { sha256 } from '../../text/hash.js';
import type { Measurement } from '../trend/types.js';
import { own } from './explain.js';
import { indexTrials, tallyTrials } from './records.js';
import type { TrialMode } from './trial-mode.js';

/** Measures the present arm without padding. A check that could have no verdict in its own run is left out. */
export function measurementsOf(run: Run): Measurement[] {
  const { design, agents, cases, tasks, instructions, snapshots, createdAt } = run.plan;
  const trialsFor = indexTrials(run);
  const subjects = [
    ...tasks.map(({ id, hash }) => ({ kind: 'task' as const, id, owner: id, definition: hash, code: snapshots[id] })),
    ...cases.flatMap(({ id: owner, prompts, base, setup, cwd, checks }) =>
      checks.map((check) => {
        const definition = sha256(JSON.stringify([prompts, base, setup, cwd, meaningOf(check)]));
        return { kind: 'check' as const, id: check.id, owner, definition, code: base ?? snapshots.repo };
      }),
    ),
  ];
  return agents.flatMap((agent) =>
    subjects.flatMap(({ kind, id, owner, definition, code }) => {
      const trials = trialsFor(agent.key, owner).filter(
        ({ arm, depth, filler }) => arm === 'present' && depth === 0 && !filler,
      );
      const tally = tallyTrials(trials, id);
      if (!isMeasured(tally) || whyUndelivered(run.plan, { agent: agent.key, check: id }) !== undefined) return [];
      const fixed = kind === 'task' || design.runs !== undefined;
      const model = [...new Set(trials.flatMap((trial) => trial.model ?? []))].sort().join(' and ') || agent.model;
      return {
        subject: { agent: agent.key, simulated: agent.simulated, kind, id },
        rule: own(run.plan.rules, id)?.text,
        point: { run: run.name, createdAt, tally: tally.onJobs ? { ...tally, byJob: marksByJob(trials, id) } : tally },
        conditions: { model, version: agent.version, settings: agent.settingsHash, definition, code, fixed },
        instructions,
      };
    }),
  );
}

function marksByJob(trials: TrialRecord[], check: string): Record<string, string> {
  const marks = { passed: '1', failed: '0', notExercised: '', outage: '' };
  const inOrder = trials.toSorted((a, b) => a.slot - b.slot);
  return Object.fromEntries(
    [...groupBy(inOrder, ({ job }) => job!)]
      .map(
        ([job, ofJob]) =>
          [job, ofJob.map(({ results }) => marks[results[check]?.outcome ?? 'notExercised']).join('')] as const,
      )
      .filter(([, judged]) => judged !== ''),
  );
}

export function measureStoredRun({ measuresRates }: TrialMode, folder: string): Measurement[] {
  const plan = readPlan(folder);
  // A derived run holds the trials of another, which must not count twice.
  if (!measuresRates || plan.derivedFrom) return [];
  return measurementsOf({ name: basename(folder), folder, plan, records: presentTrials(folder) });
}

/** Parsing is most of the time that a trend takes, so lines of other arms are only hashed. */
function presentTrials(folder: string): TrialRecord[] {
  const ledger = readLedgerText(folder);
  const damage = damageIn(folder, ledger);
  if (damage) throw new Error(damage);
  return wholeLines(ledger)
    .filter((line) => line.includes('"arm":"present"'))
    .map((line) => JSON.parse(line) as TrialRecord);
}
