import type { Look, Moment, PairedLook } from '../stats/sequential.js';
import type { Observation, Sampling } from './types.js';

/** Every arm gets this many trials before any arm gets more. */
export const OPENING_TRIALS = 5;

/** This is the default of `--max-runs` where two arms are compared. */
export const DUEL_MAX_RUNS = 60;

/**
 * Decides when the trials of a series are looked at, and how many there may be. Both go by whole rounds of wordings.
 */
export class Schedule {
  readonly fixed: boolean;
  readonly cap: number;
  readonly isPool: boolean = false;
  private readonly lastLook: number;

  constructor(
    { runs, maxRuns }: Sampling,
    readonly wordings: number,
  ) {
    const limit = runs ?? maxRuns;
    this.fixed = runs !== undefined;
    this.lastLook = limit - (limit % wordings);
    this.cap = runs ?? (this.lastLook || limit);
  }

  /** Rounds the number of trials that a test wants up to whole rounds, within the cap. */
  upTo(wanted: number): number {
    return this.fixed ? this.cap : Math.min(this.cap, Math.ceil(wanted / this.wordings) * this.wordings);
  }

  /** Returns one check's count before the first trial and after each round. */
  looks(ordered: readonly Observation[], id: string): Look[] {
    const end = Math.min(ordered.length, this.lastLook);
    const looks: Look[] = [];
    let [passed, failed] = [0, 0];
    for (let trials = 0; trials <= end; trials++) {
      const kind = this.kindAt(trials, end);
      if (kind) looks.push({ trials, unjudged: trials - passed - failed, kind, passed, failed });
      const outcome = ordered[trials]?.[id];
      if (outcome === 'passed') passed++;
      else if (outcome === 'failed') failed++;
    }
    return looks;
  }

  /** The same for two series, as far as both have come. */
  pairedLooks(first: readonly Observation[], second: readonly Observation[], id: string): PairedLook[] {
    const end = Math.min(first.length, second.length, this.lastLook);
    const looks: PairedLook[] = [];
    const sideOf = (ordered: readonly Observation[]): Side => ({
      ordered,
      passed: 0,
      failed: 0,
      unpaired: Array.from({ length: this.wordings }, () => []),
    });
    const [a, b] = [sideOf(first), sideOf(second)];
    let [wins, losses, ties] = [0, 0, 0];
    for (let trials = 0; trials <= end; trials++) {
      const kind = this.kindAt(trials, end);
      if (kind) {
        const unjudged = trials - Math.min(a.passed + a.failed, b.passed + b.failed);
        const counts = { a: { passed: a.passed, failed: a.failed }, b: { passed: b.passed, failed: b.failed } };
        looks.push({ trials, unjudged, kind, a: counts.a, b: counts.b, wins, losses, ties });
      }
      const [fromA, fromB] = [take(a, trials, id), take(b, trials, id)];
      if (fromA.length === 0 || fromB.length === 0) continue;
      const lead = fromA.shift()! - fromB.shift()!;
      if (lead > 0) wins++;
      else if (lead < 0) losses++;
      else ties++;
    }
    return looks;
  }

  /** A finished fixed series is looked at once. One that was cut short is judged as an adaptive one would be. */
  private kindAt(trials: number, end: number): Moment['kind'] | undefined {
    if (this.fixed && end === this.lastLook) return trials === end ? 'only' : undefined;
    if (trials % this.wordings !== 0) return undefined;
    return trials > 0 && trials === this.lastLook ? 'last' : 'interim';
  }
}

interface Side {
  ordered: readonly Observation[];
  passed: number;
  failed: number;
  /** For each wording, this has a 1 or a 0 for every judged trial that has no partner yet. */
  unpaired: number[][];
}

function take(side: Side, slot: number, id: string): number[] {
  const waiting = side.unpaired[slot % side.unpaired.length]!;
  const outcome = side.ordered[slot]?.[id];
  if (outcome === 'passed' || outcome === 'failed') {
    side[outcome]++;
    waiting.push(outcome === 'passed' ? 1 : 0);
  }
  return waiting;
}
