import { chanceOfAtLeast } from './binomial.js';
import type { Look } from './sequential.js';

export interface Claim {
  /** The claim is that the true rate is above, or below, `rate`. */
  side: 'above' | 'below';
  rate: number;
  /** The chance of ever making the claim, where it is false, is at most this. */
  risk: number;
  /**
   * The risk is spread over about this many contrary results (failures, for `above`). A lower value decides clear cases
   * sooner.
   */
  spread: number;
  /** No risk is spent while there are fewer contrary results than this. */
  from?: number;
  /** The share of the risk that is kept for the look at the cap. */
  reserve?: number;
}

/**
 * An exact sequential test of one claim. Outcomes with 0, 1, 2... contrary results each form a row and get a share of
 * the risk. A row needs the fewest supporting results that its share allows. Any risk that is left is spent at the cap.
 */
export class Boundary {
  /** The supporting results that prove the claim, for each number of contrary results. */
  private readonly supportNeeded: number[] = [];
  /** For each number of supporting results in the latest row, the chance of getting there before the claim is made. */
  private reach = [1];
  private spent = 0;
  private readonly lastLooks = new Map<number, number>();
  /** The chance of a supporting result where the claim is only just false. */
  private readonly chance: number;

  constructor(private readonly claim: Claim) {
    this.chance = claim.side === 'above' ? claim.rate : 1 - claim.rate;
  }

  /** Returns the fewest further trials that could prove the claim, or 0 if this look proves it. */
  distance(look: Look): number {
    const { passed, failed, kind } = look;
    const [support, contrary] = this.claim.side === 'above' ? [passed, failed] : [failed, passed];
    if (kind === 'only') return this.isBorneOut(look) ? 0 : Infinity;
    if (kind === 'last') return support >= this.supportAtCap(support + contrary) ? 0 : Infinity;
    // Rows for many contrary results are slow to compute, and are not needed while the results go against the claim.
    const toBreakEven = Math.ceil((contrary * this.chance) / (1 - this.chance)) - support;
    if (contrary > 100 && toBreakEven > 0) return toBreakEven;
    return Math.max(0, this.supportFor(contrary) - support);
  }

  /** This is `distance` for a claim that an earlier look may have proved. */
  distanceSince(wasProved: boolean, look: Look): number {
    if (!wasProved) return this.distance(look);
    return !look.onJobs || this.isBorneOut(look) ? 0 : 1;
  }

  /** This is the exact test for a single look. Trials with unequal rates only make it stricter (Hoeffding, 1956). */
  private isBorneOut({ passed, failed }: Look): boolean {
    const count = this.claim.side === 'above' ? { passed, failed } : { passed: failed, failed: passed };
    return chanceOfAtLeast(count, this.chance) <= this.claim.risk;
  }

  private supportFor(contrary: number): number {
    while (this.supportNeeded.length <= contrary) this.addRow();
    return this.supportNeeded[contrary]!;
  }

  private addRow(): void {
    const { risk, spread, from = 0, reserve = 0 } = this.claim;
    const contrary = this.supportNeeded.length;
    const budget = risk * (1 - reserve) * (1 - (1 + Math.max(0, contrary + 1 - from) / (4 * spread)) ** -4);
    const entering = contrary === 0 ? this.reach : this.reach.map((chance) => chance * (1 - this.chance));
    const beyond = entering.map(() => 0);
    for (let support = entering.length - 2; support >= 0; support--) {
      beyond[support] = beyond[support + 1]! + entering[support + 1]!;
    }
    // A row with no risk to spend ends where the chance of getting that far is negligible.
    const allowance = Math.max(budget - this.spent, 1e-12);
    const row: number[] = [];
    let arriving = entering[0]!;
    while (row.length === 0 || arriving + (beyond[row.length] ?? 0) > allowance) {
      row.push(arriving);
      arriving = arriving * this.chance + (entering[row.length] ?? 0);
    }
    this.spent += arriving + (beyond[row.length] ?? 0);
    this.supportNeeded.push(row.length);
    this.reach = row;
  }

  private supportAtCap(judged: number): number {
    const known = this.lastLooks.get(judged);
    if (known !== undefined) return known;
    const open = new Float64Array(judged + 1);
    open[0] = 1;
    let spent = 0;
    for (let trials = 1; trials <= judged; trials++) {
      for (let support = trials; support >= 0; support--) {
        open[support] = open[support]! * (1 - this.chance) + (open[support - 1] ?? 0) * this.chance;
        if (support < this.supportFor(trials - support)) continue;
        spent += open[support]!;
        open[support] = 0;
      }
    }
    let needed = judged + 1;
    while (needed > 1 && spent + open[needed - 1]! <= this.claim.risk) spent += open[--needed]!;
    this.lastLooks.set(judged, needed);
    return needed;
  }
}
