import { gapScore, showsGap } from './gap.js';
import type { PairedLook } from './sequential.js';

export interface GapClaim {
  /** The claim is that A's true rate minus B's is above, or below, `gap`. */
  side: 'above' | 'below';
  gap: number;
  /** The difference that the stakes are sized for. */
  likely: number;
  /** The chance of ever making the claim, where it is false, is at most this. */
  risk: number;
  /** The share of the risk that is kept for an exact test at the cap. */
  reserve: number;
}

/** A lost pair costs at most this share of the wealth. */
const MOST_AT_STAKE = 0.85;

/** A single look shows a claim at 5% with this score. */
const BORNE_OUT = 1.645;

/**
 * Tests a claim by betting on it, pair by pair. If the claim is false the bets are at best fair, so by Ville's
 * inequality the wealth reaches 1 / risk with a chance of at most `risk`. Give it each look once, in order.
 */
export class Bet {
  private logWealth = 0;
  private seen = { wins: 0, losses: 0, ties: 0 };
  private proved = false;

  constructor(private readonly claim: GapClaim) {}

  /** Estimates the fewest further pairs that could prove the claim. Returns 0 once it is proved. */
  distance(look: PairedLook): number {
    const { side, risk, reserve } = this.claim;
    const [first, second, sign] = side === 'above' ? [look.a, look.b, 1] : [look.b, look.a, -1];
    const gap = sign * this.claim.gap;
    if (this.proved) return look.onJobs && gapScore(first, second, gap) < BORNE_OUT ? 1 : 0;
    const payout = (stake: number, lead: number): number => Math.log1p(stake * (sign * lead - gap));

    const stake = this.stake(gap, sign * this.claim.likely);
    this.logWealth +=
      (look.wins - this.seen.wins) * payout(stake, 1) +
      (look.losses - this.seen.losses) * payout(stake, -1) +
      (look.ties - this.seen.ties) * payout(stake, 0);
    this.seen = look;
    const short = -Math.log(risk * (1 - reserve)) - this.logWealth;

    this.proved =
      (look.kind !== 'only' && short <= 0) ||
      (look.kind !== 'interim' && showsGap(first, second, gap, look.kind === 'only' ? risk : risk * reserve));
    return this.proved ? 0 : Math.max(1, Math.ceil(short / payout(stake, sign)));
  }

  /** Approximates the Kelly stake to second order, from how often the arms have disagreed so far. */
  private stake(gap: number, likely: number): number {
    const { wins, losses, ties } = this.seen;
    const disagreement = Math.max((wins + losses + 1) / (wins + losses + ties + 4), Math.abs(likely) * 1.25);
    const edge = likely - gap;
    return Math.min(edge / (disagreement - likely ** 2 + edge ** 2), MOST_AT_STAKE / (1 + gap));
  }
}
