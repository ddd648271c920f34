import { chanceOf } from './binomial.js';
import { judgedIn, rateOf, type Count } from './count.js';

/** Returns Farrington and Manning's score: by how many standard errors A's rate minus B's exceeds `gap`. */
export function gapScore(a: Count, b: Count, gap = 0): number {
  const excess = rateOf(a) - rateOf(b) - gap;
  if (!(Math.abs(excess) > 1e-12)) return 0;
  const rateA = likeliestRate(a, b, gap);
  const rateB = rateA - gap;
  return excess / Math.sqrt((rateA * (1 - rateA)) / judgedIn(a) + (rateB * (1 - rateB)) / judgedIn(b));
}

/** Tests whether A's rate minus B's exceeds `gap`. It is valid only if the numbers of trials were fixed beforehand. */
export function showsGap(a: Count, b: Count, gap: number, risk: number): boolean {
  const score = gapScore(a, b, gap);
  // The exact sum is slow, so it is skipped where the normal approximation is far above the risk.
  const roughly = Math.exp(-(score ** 2) / 2) / (2.5 * score + 1);
  if (score <= 0 || roughly > 4 * risk) return false;
  // Where the approximation is far below the risk, it is trusted only if both arms have many passes and failures.
  const plenty = Math.min(a.passed, a.failed, b.passed, b.failed) >= 20;
  return (plenty && roughly < risk / 100) || gapPValue(a, b, gap) <= risk;
}

/**
 * An exact test like Barnard's. It returns the chance of a score this high if A's rate minus B's is exactly `gap`, at
 * the pair of rates for which that chance is highest.
 */
export function gapPValue(a: Count, b: Count, gap = 0): number {
  const score = gapScore(a, b, gap);
  if (score <= 0) return 1;
  const [sizeA, sizeB] = [judgedIn(a), judgedIn(b)];
  const countOf = (passed: number, size: number): Count => ({ passed, failed: size - passed });
  // For each number of passes in B, this holds the fewest passes in A that give as high a score.
  const fewest: number[] = [];
  for (let passedB = 0, passedA = 0; passedB <= sizeB; passedB++) {
    while (passedA <= sizeA && gapScore(countOf(passedA, sizeA), countOf(passedB, sizeB), gap) < score - 1e-9)
      passedA++;
    fewest.push(passedA);
  }
  let worst = 0;
  for (let step = 0; step <= GRID; step++) {
    // The grid is denser near 0 and 1, where the chance changes fastest.
    const place = Math.sin((step / GRID) * (Math.PI / 2)) ** 2 * (1 - Math.abs(gap));
    const [rateA, rateB] = [Math.min(1, place + Math.max(gap, 0)), Math.min(1, place + Math.max(-gap, 0))];
    let [chance, tailA, passedA] = [0, 0, sizeA];
    for (let passedB = sizeB; passedB >= 0; passedB--) {
      for (; passedA >= fewest[passedB]!; passedA--) tailA += chanceOf(countOf(passedA, sizeA), rateA);
      if (tailA > 0) chance += tailA * chanceOf(countOf(passedB, sizeB), rateB);
    }
    worst = Math.max(worst, chance);
  }
  return worst;
}

const GRID = 60;

/**
 * Returns the maximum-likelihood estimate of A's rate, given that it exceeds B's by `gap`. It is the root of a cubic.
 */
function likeliestRate(a: Count, b: Count, gap: number): number {
  if (gap === 0) return (a.passed + b.passed) / (judgedIn(a) + judgedIn(b));
  const [rateA, rateB, ratio] = [rateOf(a), rateOf(b), judgedIn(b) / judgedIn(a)];
  const square = -(1 + ratio + rateA + ratio * rateB + gap * (ratio + 2)) / (1 + ratio);
  const linear = (gap * gap + gap * (2 * rateA + ratio + 1) + rateA + ratio * rateB) / (1 + ratio);
  const constant = (-rateA * gap * (1 + gap)) / (1 + ratio);
  const v = square ** 3 / 27 - (square * linear) / 6 + constant / 2;
  const u = (v < 0 ? -1 : 1) * Math.sqrt(square ** 2 / 9 - linear / 3);
  const angle = (Math.PI + Math.acos(Math.max(-1, Math.min(1, v / u ** 3)))) / 3;
  return Math.max(0, gap, Math.min(1, 1 + gap, 2 * u * Math.cos(angle) - square / 3));
}
