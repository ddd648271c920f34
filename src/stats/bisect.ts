import { logMeanLikelihood } from './binomial.js';
import type { Count } from './count.js';

/**
 * A binary search that tolerates noise, for the first item of a list that lowers a rate. Cut k keeps the first k
 * items, so it has the low rate if the culprit is among them and the high one otherwise. Neither rate is known.
 */
export class Bisection {
  private readonly byCut: Count[];
  private readonly priors: number[];

  constructor(priors: readonly number[], withNone: Count, withAll: Count) {
    this.priors = [...priors];
    this.byCut = Array.from({ length: priors.length + 1 }, () => ({ passed: 0, failed: 0 }));
    this.add(0, withNone);
    this.add(priors.length, withAll);
  }

  add(cut: number, { passed, failed }: Count): void {
    this.byCut[cut]!.passed += passed;
    this.byCut[cut]!.failed += failed;
  }

  clear(item: number): void {
    this.priors[item] = 0;
  }

  /**
   * Returns the likeliest culprit, its probability, and the allowed cut that splits the probability most evenly.
   * Returns undefined if every item has been cleared.
   */
  assess(allowed: (cut: number) => boolean): { suspect: number; chance: number; cut?: number } | undefined {
    const chances = this.chances();
    const suspect = chances.reduce((best, chance, item) => (chance > chances[best]! ? item : best), 0);
    if (!chances[suspect]) return undefined;
    let [before, bestBalance] = [0, 0.05];
    let cut: number | undefined;
    for (let candidate = 1; candidate < chances.length; candidate++) {
      before += chances[candidate - 1]!;
      const balance = Math.min(before, 1 - before);
      if (balance > bestBalance && allowed(candidate)) [bestBalance, cut] = [balance, candidate];
    }
    return { suspect, chance: chances[suspect], cut };
  }

  private chances(): number[] {
    const high = { passed: 0, failed: 0 };
    const low = this.byCut.reduce((sum, { passed, failed }) => ({
      passed: sum.passed + passed,
      failed: sum.failed + failed,
    }));
    const fits = this.priors.map((_, item) => {
      for (const outcome of ['passed', 'failed'] as const) {
        high[outcome] += this.byCut[item]![outcome];
        low[outcome] -= this.byCut[item]![outcome];
      }
      return logMeanLikelihood(high) + logMeanLikelihood(low);
    });
    const best = fits.reduce((most, fit) => Math.max(most, fit), -Infinity);
    const weights = fits.map((fit, item) => this.priors[item]! * Math.exp(fit - best));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return weights.map((weight) => weight / total);
  }
}
