import { describe, expect, it, vi } from 'vitest';
import { gradeChecks } from '../../src/checks/grade.js';
import { needsJudge, runCommandsOf } from '../../src/checks/needs.js';
import { checksOf, evidenceOf, noGraders, outcomeOf, resultOf } from './trials.js';

const exiting = (code, output = '') => ({ run: vi.fn(async () => ({ code, output })) });

describe('run', () => {
  it.each([
    [0, 'passed', 'failed'],
    [1, 'failed', 'passed'],
    [77, 'notExercised', 'notExercised'],
    [126, 'outage', 'outage'],
    [127, 'outage', 'outage'],
    [null, 'outage', 'outage'],
  ])('exit %s', async (code, asMust, asMustNot) => {
    expect(await outcomeOf({ must: { run: 'lint' } }, {}, exiting(code))).toBe(asMust);
    expect(await outcomeOf({ must_not: { run: 'lint' } }, {}, exiting(code))).toBe(asMustNot);
  });

  it('runs a command once for all checks, and keeps its output', async () => {
    const graders = { ...noGraders, ...exiting(1, 'a.ts:1 unused\n') };
    const checks = checksOf({ must: { run: 'lint' } }, { must: { all: [{ run: 'lint' }, { run: 'slow' }] } });
    const results = await gradeChecks(checks, evidenceOf(), graders);
    expect(graders.run.mock.calls).toEqual([['lint']]);
    expect(results.c0.excerpt.text).toBe('a.ts:1 unused');
  });
});

it.each([{ run: 'a' }, { judge: 'A?' }])('%j is not used where the outcome is decided', async (costly) => {
  expect(await outcomeOf({ must: { any: [costly, 'Done'] } }, {})).toBe('passed');
  expect(await resultOf({ must: { all: [costly, 'absent'] } }, {})).not.toHaveProperty('modelJudged');
  expect(await outcomeOf({ in: 'code', must: costly }, {})).toBe('notExercised');
  expect(await outcomeOf({ must: costly, when: { must: 'absent' } }, {})).toBe('notExercised');
  expect(await outcomeOf({ in: 'reads', must: 'a', when: { must: costly } }, { actions: null })).toBe('notExercised');
  expect(await outcomeOf({ must: costly }, { ending: { kind: 'timeout' } })).toBe('notExercised');
  expect(await outcomeOf({ each: costly }, { ending: { kind: 'timeout' } })).toBe('notExercised');
});

it('lists what a check needs, wherever it is nested', () => {
  const when = { any: [{ must: { not: { run: 'b' } } }, { must: { judge: 'C?' } }] };
  const [nested, plain] = checksOf({ must: { all: [{ run: 'a' }, { run: 'b' }] }, when }, { must: 'run' });
  expect([runCommandsOf(nested), needsJudge(nested)]).toEqual([['a', 'b'], true]);
  expect([runCommandsOf(plain), needsJudge(plain)]).toEqual([[], false]);
});
