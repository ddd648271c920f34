import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseOf, chance, experimentOf, run } from './world.js';

const sections = [[{ line: 1 }, { line: 2 }], [{ line: 4 }], [{ line: 6 }, { line: 7 }]];
const DESIGNS = [
  { kind: 'compliance', maxRuns: 30 },
  { kind: 'compliance', maxRuns: 12, minCompliance: 0.7, gateMaxRuns: 60 },
  { kind: 'check', maxRuns: 80, minCompliance: 0.8 },
  { kind: 'decay', maxRuns: 30, depths: [5000, 20_000, 50_000] },
  { kind: 'decay', maxRuns: 40, depths: [5000, 20_000], maxDrop: 0.2 },
  { kind: 'ablate', maxRuns: 24, check: 'a', sections },
  { kind: 'improve', maxRuns: 30, check: 'a' },
  { kind: 'improve', maxRuns: 30, check: 'a', candidates: ['x', 'y', 'z'], heldOut: ['One', 'Two'] },
  { kind: 'compare', maxRuns: 30 },
];

/** Every arm and depth has rates of its own, and some trials go unjudged. */
const anyAgent = (seed, unjudged) => (trial) => {
  const luck = chance(seed, 'unjudged', trial.arm, trial.depth, trial.slot, trial.check);
  if (luck < unjudged) return luck < unjudged / 2 ? 'outage' : 'notExercised';
  return Math.min(1, 1.4 * chance(seed, trial.arm, trial.depth, trial.check));
};
const suiteOf = (wordings) => {
  const prompts = Array.from({ length: wordings }, (_, index) => `Wording ${index}`);
  return [caseOf('first', ['a', 'b'], prompts), caseOf('second', ['c'], prompts)];
};

describe.each(DESIGNS)('%j', (design) => {
  test('trials and verdicts are the same at any concurrency, in whole rounds, within the cap', () => {
    const property = fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom(0, 0.2, 0.6),
      (seed, wordings, unjudged) => {
        const experiment = experimentOf(design, suiteOf(wordings));
        const [slow, fast] = [1, 7].map((concurrency) =>
          run(experiment, anyAgent(seed, unjudged), { concurrency, seed }),
        );
        expect(fast.verdicts).toEqual(slow.verdicts);
        expect(fast.trials).toHaveLength(slow.trials.length);
        for (const { upTo, prompts } of fast.trials) {
          expect(upTo % (prompts?.length ?? wordings)).toBe(0);
          expect(upTo).toBeLessThanOrEqual(design.gateMaxRuns ?? design.maxRuns);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('a fixed number of runs is demanded exactly, also where it is not whole rounds', () => {
    const { trials } = run(experimentOf({ ...design, runs: 7 }, suiteOf(3)), anyAgent(3, 0.1));
    expect(new Set(trials.map(({ upTo }) => upTo))).toEqual(new Set([7]));
  });

  test.each(['notExercised', 'outage'])('a case that is always %s stops early and claims nothing', (outcome) => {
    const { trials, verdicts } = run(experimentOf(design, suiteOf(1)), () => outcome);
    expect(Math.max(...trials.map(({ slot }) => slot))).toBeLessThan(12);
    for (const verdict of verdicts) {
      expect(verdict.bucket ?? verdict.decays ?? verdict.winner ?? null).toBeNull();
      expect(verdict.gate ?? 'unmeasured').toBe('unmeasured');
      expect(verdict.effect ?? verdict.cause ?? verdict.change ?? 'unclear').toBe('unclear');
    }
  });

  test('rules that never reach the model cost no calls, unless an edit may be the cause', () => {
    const experiment = experimentOf(design, suiteOf(1), { undelivered: { agent: ['a', 'b', 'c'] } });
    expect(run(experiment, () => 1).trials.length > 0).toBe(design.kind === 'compare');
  });
});

test('tasks get the same number of trials for each agent and arm', () => {
  const design = { kind: 'tasks', maxRuns: 30, arms: ['present', 'hidden'] };
  const experiment = experimentOf(design, [], { agents: ['one', 'two'], tasks: ['fix'] });
  const { verdicts } = run(experiment, ({ arm }) => (arm === 'present' ? 1 : 0));
  expect(verdicts.map(({ agent, task, arm, tally }) => [agent, task, arm, tally.passed, tally.assigned])).toEqual([
    ['one', 'fix', 'present', 3, 3],
    ['one', 'fix', 'hidden', 0, 3],
    ['two', 'fix', 'present', 3, 3],
    ['two', 'fix', 'hidden', 0, 3],
  ]);
});
