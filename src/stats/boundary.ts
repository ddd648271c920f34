import { chanceOfAtLeast } from './binomial.js';
import type { Look } from './sequential.js';

export interface Claim {
  /** The true rate is above, or below, `rate`. */
  side: 'above' | 'below';
  rate: number;
  /** The chance of ever making the claim, where it is false, is at most this. */
  risk: number;
  /** About how many contrary results (failures, for `above`) the risk is spread over. Lower decides clear cases sooner. */
  spread: number;
  /** No risk is spent on records with fewer contrary results than this. */
  from?: number;
  /** The share of the risk that is kept for the look at the cap. */
  reserve?: number;
}

/**
 * An exact sequential test of one claim. The risk is shared out among records with 0, 1, 2... contrary results, and
 * each gets the fewest supporting results that its share allows. What is unspent at the cap is spent there.
 */
export class Boundary {
  /** By number of contrary results. */
  private readonly supportNeeded: number[] = [];
  /** By number of supporting results: the chance of getting there, in the latest row, without the claim being made. */
  private reach = [1];
  private spent = 0;
  private readonly lastLooks = new Map<number, number>();
  /** The chance of a supporting result where the claim is only just false. */
  private readonly chance: number;

  constructor(private readonly claim: Claim) {
    this.chance = claim.side === 'above' ? claim.rate : 1 - claim.rate;
  }

  /** The fewest further trials that could prove the claim; 0 where this look does. */
  distance({ passed, failed, kind }: Look): number {
    const [support, contrary] = this.claim.side === 'above' ? [passed, failed] : [failed, passed];
    if (kind === 'only') {
      return chanceOfAtLeast({ passed: support, failed: contrary }, this.chance) <= this.claim.risk ? 0 : Infinity;
    }
    if (kind === 'last') return support >= this.supportAtCap(support + contrary) ? 0 : Infinity;
    // Rows far out are slow to build, and not needed while the results lean the other way.
    const toBreakEven = Math.ceil((contrary * this.chance) / (1 - this.chance)) - support;
    if (contrary > 100 && toBreakEven > 0) return toBreakEven;
    return Math.max(0, this.supportFor(contrary) - support);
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
    // A row with no budget ends where the chance of getting that far no longer matters.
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
