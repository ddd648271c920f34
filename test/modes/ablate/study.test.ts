import fc from 'fast-check';
import { expect, test } from 'vitest';
import { armKeeping, rulesRemovedIn } from '../../../src/modes/ablate/arms.js';
import { experimentOf, run } from '../../experiments/world.js';

const sections = Array.from({ length: 8 }, (_, section) =>
  [1, 2, 3].map((rule) => ({ file: section < 6 ? 'AGENTS.md' : 'CLAUDE.md', line: section * 10 + rule })),
);
const design = { kind: 'ablate', check: 'rule', sections, maxRuns: 60 };
const keeps = (arm, line) => !rulesRemovedIn(design, arm).some((rule) => rule.line === line);
const conflicting =
  (lines, low = 0, high = 1) =>
  (trial) =>
    lines.some((line) => keeps(trial.arm, line)) ? low : high;
const linesOf = ({ conflicts }) => conflicts.map(({ line }) => line);

test.each(sections.flat())('finds a conflict at $file:$line', (rule) => {
  expect(run(experimentOf(design), conflicting([rule.line])).verdict).toMatchObject({
    cause: 'conflict',
    conflicts: [rule],
  });
});

test('finds two independent conflicts through noise', () => {
  expect(linesOf(run(experimentOf(design), conflicting([12, 63], 0.4, 0.9)).verdict)).toEqual([12, 63]);
});

test('finds a conflict with a fixed number of runs', () => {
  expect(linesOf(run(experimentOf({ ...design, runs: 5 }), conflicting([32])).verdict)).toEqual([32]);
});

test('blames the wording where the rule does no better alone, without a search', () => {
  const { verdict, count } = run(experimentOf(design), () => 0.1);
  expect([verdict.cause, count({ stage: 'search' })]).toEqual(['wording', 0]);
});

test('blames nothing for a rule that is followed', () => {
  expect(run(experimentOf(design), () => 1).verdict.cause).toBe('unclear');
});

test('names no line where only the sheer number of rules hurts', () => {
  const { verdict } = run(experimentOf(design), ({ arm }) => (rulesRemovedIn(design, arm).length < 10 ? 0 : 1));
  expect(verdict).toMatchObject({ cause: 'unclear', conflicts: [] });
});

test('copes with a file of one other rule, or none', () => {
  const behave = ({ arm }) => (arm === 'alone' ? 1 : 0);
  expect(linesOf(run(experimentOf({ ...design, sections: [[], [{ line: 7 }]] }), behave).verdict)).toEqual([7]);
  expect(run(experimentOf({ ...design, sections: [] }), behave).verdict.cause).toBe('unclear');
});

test("an arm's name says which rules it keeps", () => {
  const rules = sections.flat();
  const property = fc.property(fc.subarray([...rules.keys()], { minLength: 1 }), (kept) => {
    expect(rulesRemovedIn(design, armKeeping(kept))).toEqual(rules.filter((_, place) => !kept.includes(place)));
  });
  fc.assert(property, { seed: 1 });
  expect(() => rulesRemovedIn(design, 'hidden')).toThrow('hidden');
});
