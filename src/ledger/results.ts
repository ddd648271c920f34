import type { History, Observation, Series, Trials } from '../experiments/types.js';
import type { TrialRecord } from './types.js';

/** A cell is the series of one agent on one case or task. */
export type Cell = Series & { agent: string; subject: string };

interface CellResults {
  ordered: Observation[];
  /** These slots have finished while an earlier one has not. */
  ahead: Map<number, Observation>;
  retried: Observation[];
  attempts: Map<number, number>;
  /** In the pool, this gives the job of each slot that has had a trial. */
  jobs: number[];
  compacted: Set<Observation>;
}

export function cellKey({ agent, subject, arm, depth, stage }: Cell): string {
  return JSON.stringify([agent, subject, arm, depth, stage ?? '']);
}

/** Records arrive in the order in which trials end. This puts them back in the order in which they started. */
export class Results {
  private readonly cells = new Map<string, CellResults>();

  constructor(records: Iterable<TrialRecord> = []) {
    for (const record of records) this.add(record);
  }

  add(record: TrialRecord): void {
    const { ordered, ahead, retried, attempts, jobs, compacted } = this.of(record);
    if (record.job !== undefined) jobs[record.slot] = record.wording;
    const observation = Object.fromEntries(Object.entries(record.results).map(([id, { outcome }]) => [id, outcome]));
    if (record.compacted) compacted.add(observation);
    attempts.set(record.slot, (attempts.get(record.slot) ?? 0) + 1);
    if (record.retried) retried.push(observation);
    else ahead.set(record.slot, observation);
    for (let next; (next = ahead.get(ordered.length));) {
      ahead.delete(ordered.length);
      ordered.push(next);
    }
  }

  historyOf({ agent, subject: own }: { agent: string; subject: string }): History {
    return (series, subject = own): Trials => {
      const { ordered, ahead, retried, jobs, compacted } = this.of({ ...series, agent, subject });
      const unordered = [...retried, ...ahead.values()];
      return { ordered, unordered, ...(jobs.length > 0 && { jobs }), ...(compacted.size > 0 && { compacted }) };
    };
  }

  /** Returns the slots below `upTo` that have no final result, lowest first. */
  openSlots(cell: Cell, upTo: number): number[] {
    const { ordered, ahead } = this.of(cell);
    const slots: number[] = [];
    for (let slot = ordered.length; slot < upTo; slot++) if (!ahead.has(slot)) slots.push(slot);
    return slots;
  }

  attemptsAt(cell: Cell, slot: number): number {
    return this.of(cell).attempts.get(slot) ?? 0;
  }

  private of(cell: Cell): CellResults {
    const key = cellKey(cell);
    const results: CellResults = this.cells.get(key) ?? {
      ordered: [],
      ahead: new Map(),
      retried: [],
      attempts: new Map(),
      jobs: [],
      compacted: new Set(),
    };
    this.cells.set(key, results);
    return results;
  }
}
