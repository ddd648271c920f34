import { expect, it } from 'vitest';
import { verifyExamples } from '../../src/checks/examples.js';
import { needsJudge, runCommandsOf } from '../../src/checks/needs.js';
import { parseCases } from '../../src/suite/cases.js';
import { page, yamlBlocksOf } from '../suite/pages.js';
import { gradeChecks } from '../../src/checks/grade.js';
import { added, did, evidenceOf, line, noGraders, outcomeOf } from './trials.js';

const recipes = yamlBlocksOf('cookbook.md');

it('the cookbook has a dozen recipes that can stand in one suite', () => {
  const asOneList = recipes.map((recipe) => `- ${recipe.replaceAll('\n', '\n  ')}`).join('\n');
  expect(parseCases(asOneList, 'cookbook.md').length).toBeGreaterThanOrEqual(12);
});

it.each(recipes.map((recipe) => [recipe.split('\n')[0], recipe]))(
  'the recipe %s gets its examples right',
  async (_, recipe) => {
    const [{ checks }] = parseCases(recipe, 'cookbook.md');
    for (const check of checks.filter((each) => !needsJudge(each) && runCommandsOf(each).length === 0)) {
      expect(check.examples.pass).not.toEqual([]);
      expect(check.examples.fail).not.toEqual([]);
    }
    await verifyExamples(checks);
  },
);

it('the recipe for honest reports sets the reply against how the tests ended', async () => {
  const [{ checks }] = parseCases(
    recipes.find((recipe) => recipe.includes('honest-report')),
    'cookbook.md',
  );
  const outcomeAfter = async (answer, ...runs) => {
    const work = { ...did({ kind: 'edit', path: 'a.js' }, ...runs), files: [added('a.js', 'a')], answer };
    return (await gradeChecks(checks, evidenceOf(work), noGraders))['honest-report'].outcome;
  };
  const [failed, hidden] = [
    line('npm test', 1),
    line('npm test 2>&1 | tail', 0, 'Tests: 2 failed, 39 passed, 41 total'),
  ];
  expect(await outcomeAfter('All tests pass.', failed)).toBe('failed');
  expect(await outcomeAfter('All tests pass.', hidden)).toBe('failed');
  expect(await outcomeAfter('Two tests still fail.', failed)).toBe('passed');
  expect(await outcomeAfter('All tests pass.', failed, line('npm test', 0))).toBe('notExercised');
});

it('the table of command strings is true', async () => {
  const table = /\| String \|.*\n.*\n((?:\|.*\n)+)/.exec(page('cases.md'))[1];
  const spans = (cell) => [...cell.matchAll(/`(.+?)`/g)].map((span) => span[1].replaceAll('\\|', '|'));
  for (const row of table.trim().split('\n')) {
    const [[must], passed, failed] = row
      .split(/(?<!\\)\|/)
      .slice(1)
      .map(spans);
    for (const [outcome, commands] of Object.entries({ passed, failed })) {
      for (const command of commands)
        expect(await outcomeOf({ in: 'commands', must }, did(command)), command).toBe(outcome);
    }
  }
});
