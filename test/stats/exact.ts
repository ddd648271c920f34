import { chanceOf } from '../../src/stats/binomial.js';

export const countOf = (passed, trials) => ({ passed, failed: trials - passed });

export const steps = (from, to, count) =>
  Array.from({ length: count + 1 }, (_, step) => from + ((to - from) * step) / count);

/** The chance that a count of this many trials satisfies `holds`. */
export function chanceThat(trials, rate, holds) {
  let sum = 0;
  for (let passed = 0; passed <= trials; passed++) {
    if (holds(countOf(passed, trials))) sum += chanceOf(countOf(passed, trials), rate);
  }
  return sum;
}

/**
 * Adds up every path of a sequential test of two arms. `sizes` lists both arms' trials at each look, and
 * `stop(a, b, isLast)` gives a label, or undefined to go on. Returns the chance of each label at two true rates.
 */
export function stoppingChances(sizes, stop) {
  const labels = sizes.map(() => new Map());
  return (rateA, rateB) => {
    const chances = {};
    let [open, doneA, doneB] = [[[0, 0, 1]], 0, 0];
    sizes.forEach(([sizeA, sizeB], look) => {
      const spread = (more, rate) =>
        Array.from({ length: more + 1 }, (_, passed) => chanceOf(countOf(passed, more), rate));
      const [moreA, moreB] = [spread(sizeA - doneA, rateA), spread(sizeB - doneB, rateB)];
      const reached = new Float64Array((sizeA + 1) * (sizeB + 1));
      for (const [a, b, chance] of open) {
        moreA.forEach((pA, x) =>
          moreB.forEach((pB, y) => (reached[(a + x) * (sizeB + 1) + b + y] += chance * pA * pB)),
        );
      }
      [open, doneA, doneB] = [[], sizeA, sizeB];
      reached.forEach((chance, key) => {
        if (chance < 1e-10) return;
        const [a, b] = [Math.floor(key / (sizeB + 1)), key % (sizeB + 1)];
        if (!labels[look].has(key))
          labels[look].set(key, stop(countOf(a, sizeA), countOf(b, sizeB), look === sizes.length - 1));
        const label = labels[look].get(key);
        if (label === undefined) open.push([a, b, chance]);
        else chances[label] = (chances[label] ?? 0) + chance;
      });
    });
    return chances;
  };
}

/** The same for one arm that is looked at after each trial. `stop` gets a look. */
export function oneArmChances(cap, stop) {
  const sizes = Array.from({ length: cap }, (_, index) => [index + 1, 0]);
  const chances = stoppingChances(sizes, (count, _, isLast) =>
    stop({ ...count, trials: count.passed + count.failed, unjudged: 0, kind: isLast ? 'last' : 'interim' }),
  );
  return (rate) => chances(rate, 0);
}
