import { needsJudge } from '../checks/needs.js';
import type { Demand, Study } from '../experiments/types.js';
import { cellKey, Results } from '../ledger/results.js';
import type { TrialRecord } from '../ledger/types.js';
import { sha256 } from '../text/hash.js';
import type { TrialRequest } from './job.js';

export type OpenSlot = Omit<TrialRequest, 'attempt' | 'number'> & Pick<Demand, 'choose'>;

interface Line {
  study: Study<unknown>;
  open: (OpenSlot & { rank: number; key: string })[];
}

/**
 * Turns the studies' demands into one order, breadth first: slot 0 of everything, then slot 1. So wherever a run
 * stops, every case has had its share, and trials with the same arm and padding are neighbours for prompt caches.
 */
export class TrialOrder {
  readonly results: Results;
  private readonly lines: Line[];
  private readonly taken = new Set<string>();
  private readonly numbers = new Map<string, Set<number>>();

  /** With `shuffleSeed`, each round is shuffled instead of kept in the suite's order. */
  constructor(
    studies: readonly Study<unknown>[],
    earlier: readonly TrialRecord[],
    private readonly shuffleSeed?: number,
  ) {
    this.results = new Results(earlier);
    for (const record of earlier) this.numbersOf(record).add(record.number);
    this.lines = studies.map((study) => ({ study, open: [] }));
    for (const line of this.lines) this.refresh(line);
  }

  /** Returns the first slot that is wanted, not running, and accepted by `isReady`. */
  peek(isReady: (slot: OpenSlot) => boolean = () => true): OpenSlot | undefined {
    let best: Line['open'][number] | undefined;
    for (const { open } of this.lines) {
      const first = open.find((slot) => !this.taken.has(slot.key) && isReady(slot));
      if (first && (!best || first.rank < best.rank)) best = first;
    }
    return best;
  }

  requestFor({ agent, subject, arm, depth, stage, slot, prompts, choose }: OpenSlot): TrialRequest {
    const cell = { agent, subject, arm, depth, stage };
    const used = this.numbersOf(cell);
    let number = 0;
    while (used.has(number)) number++;
    const choice = choose?.(slot);
    const chosen = choice && { wording: choice.wording, skipsJudge: !choice.open.some(needsJudge) || undefined };
    return { ...cell, ...chosen, slot, prompts, number, attempt: this.results.attemptsAt(cell, slot) };
  }

  take(request: TrialRequest): void {
    this.numbersOf(request).add(request.number);
    this.taken.add(slotKey(request));
  }

  finish(record: TrialRecord): void {
    this.results.add(record);
    this.taken.delete(slotKey(record));
    for (const line of this.lines) {
      const { agent, subject, follows } = line.study;
      if (agent === record.agent && (subject === record.subject || follows === record.subject)) this.refresh(line);
    }
  }

  /** Tells whether any slot that `matches` is still wanted, running or not. */
  wants(matches: (slot: OpenSlot) => boolean = () => true): boolean {
    return this.lines.some(({ open }) => open.some(matches));
  }

  private refresh(line: Line): void {
    const { agent, subject } = line.study;
    const demands = line.study.next(this.results.historyOf(line.study));
    line.open = demands
      .flatMap(({ upTo, ...series }: Demand, position) => {
        const cell = { ...series, agent, subject };
        const keyOfCell = cellKey(cell);
        return this.results.openSlots(cell, upTo).map((slot) => {
          const key = keyOfCell + slot;
          return { ...cell, slot, key, rank: slot + this.placeInRound(key, position) };
        });
      })
      .sort((a, b) => a.rank - b.rank);
  }

  /** Returns a number from 0 to just under 1. */
  private placeInRound(key: string, position: number): number {
    if (this.shuffleSeed === undefined) return position / (position + 1);
    return parseInt(sha256(`${this.shuffleSeed}${key}`).slice(0, 8), 16) / 2 ** 32;
  }

  private numbersOf({ agent, subject, arm, depth }: Omit<OpenSlot, 'slot'>): Set<number> {
    const key = cellKey({ agent, subject, arm, depth });
    const used = this.numbers.get(key) ?? new Set<number>();
    this.numbers.set(key, used);
    return used;
  }
}

export function slotKey(slot: OpenSlot): string {
  return cellKey(slot) + slot.slot;
}
