import { isMeasured } from '../../experiments/tally.js';
import { documentsOf } from '../../ledger/documents.js';
import { whyUndelivered } from '../../ledger/delivery.js';
import { damageIn } from '../../ledger/integrity.js';
import { readRun } from '../../ledger/read.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { meaningOf, startOf } from '../../suite/meaning.js';
import type { Case, Check } from '../../suite/types.js';
import { groupBy } from '../../text/group-by.js';
import { sha256 } from '../../text/hash.js';
import type { Measurement } from '../trend/types.js';
import { own } from './explain.js';
import { indexTrials, tallyTrials } from './records.js';
import type { TrialMode } from './trial-mode.js';

/** Measures the present arm without padding. A check that could have no verdict in its own run is left out. */
export function measurementsOf(run: Run): Measurement[] {
  const { design, agents, cases, tasks, snapshots, createdAt } = run.plan;
  const instructions = documentsOf(run.plan);
  const trialsFor = indexTrials(run);
  const subjects = [
    ...tasks.map(({ id, hash }) => ({ kind: 'task' as const, id, owner: id, definition: hash, code: snapshots[id] })),
    ...cases.flatMap((entry) =>
      entry.checks.map((check) => ({
        kind: 'check' as const,
        id: check.id,
        owner: entry.id,
        definition: definitionOf(entry, check),
        code: entry.base ?? snapshots.repo,
      })),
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

/** Stored baselines hold this hash, so it must stay the same for a case that has only the keys of 0.1.0. */
function definitionOf(entry: Case, check: Check): string {
  const { prompts, base, setup, cwd, followUps, dirty, gitHooks, jobs } = entry;
  const rest = followUps || dirty || gitHooks || jobs ? [startOf(entry)] : [];
  return sha256(JSON.stringify([prompts, base, setup, cwd, meaningOf(check), ...rest]));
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
  if (!measuresRates) return [];
  const damage = damageIn(folder);
  if (damage) throw new Error(damage);
  const run = readRun(folder);
  // A derived run holds the trials of another, which must not count twice.
  return run.plan.derivedFrom ? [] : measurementsOf(run);
}
