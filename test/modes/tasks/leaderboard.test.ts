import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRun } from '../../../src/ledger/read.js';
import { differenceOf } from '../../../src/modes/tasks/difference.js';
import { markdownOf } from '../../../src/report/formats/markdown.js';
import { tempFolder } from '../../support/repo.js';
import { agentNamed, storeRun } from '../../report/runs.js';
import { reportOfRun, summarize } from '../../support/modes.js';

const agents = ['weak', 'able', 'peer'].map((key) => agentNamed(key));
const skills = { weak: 0.1, able: 1, peer: 0.85 };
const race = {
  agents,
  design: { runs: 6 },
  tasks: ['a', 'b', 'c'].map((id) => ({ id, present: ({ agent }) => skills[agent] })),
};
const boardOf = (script) => summarize(storeRun(tempFolder(), script)).leaderboard;

test('a pass, a timeout, a grader outage and a partial are all accounted for', () => {
  const outcomes = ['passed', 'timeout', 'outage', 'partial'];
  const trial = ({ slot }) => ({ wallMs: slot === 1 ? 902_000 : 30_000 });
  const { summary, view } = reportOfRun(
    storeRun(tempFolder(), { tasks: [{ id: 'a', present: ({ slot }) => outcomes[slot] }], design: { runs: 4 }, trial }),
  );
  const tally = { assigned: 4, passed: 1, failed: 2, outages: 1, rate: 1 / 3, operationalRate: 1 / 4 };
  expect(summary.results).toMatchObject([{ agent: 'claude', task: 'a', level: 'L1', arm: 'present', tally }]);
  expect(summary.results[0].trials.map(({ status }) => status)).toEqual(['success', 'failed', 'outage', 'partial']);
  expect(summary.leaderboard.entries).toMatchObject([
    {
      tally,
      meanScore: 0.5,
      testPassRate: 0.75,
      meanSecondsToSuccess: 30,
      overBudget: { trials: 1, seconds: 2 },
      stability: 0,
      tokens: 4400,
      cost: 0.4,
    },
  ]);
  expect(markdownOf(view)).toContain('25% of all 4 trials: 1 met an outage');
});

test('a difference that may be noise is a tie', () => {
  const ranks = boardOf(race).entries.map(({ agent, rank }) => `${rank} ${agent}`);
  expect(ranks).toEqual(['1 able', '1 peer', '3 weak']);
});

test('the fastest is named alone only where the others were shown to be slower', () => {
  const script = { ...race, design: { runs: 10 }, tasks: [{ id: 'a', present: 1 }] };
  const trial = ({ agent, slot }) => ({ wallMs: { able: 10_000, peer: 10_500, weak: 90_000 }[agent] + slot * 1000 });
  expect(boardOf({ ...script, trial }).tasks[0].fastest).toEqual(['able', 'peer']);
});

test('outages on the hard task do not lift an agent', () => {
  const tasks = [
    { id: 'easy', present: 1 },
    { id: 'hard', present: ({ agent }) => (agent === 'able' ? 'outage' : 0) },
  ];
  expect(boardOf({ agents, tasks, design: { runs: 20 } }).entries.map(({ rank }) => rank)).toEqual([1, 1, 1]);
});

test('the arms are compared in success, time and cost', () => {
  const trial = ({ arm, slot }) => ({ wallMs: (arm === 'present' ? 50_000 : 80_000) + slot });
  const design = { arms: ['present', 'hidden'], runs: 10 };
  expect(boardOf({ tasks: [{ id: 'a', present: 1, hidden: 0.2 }], design, trial }).arms).toEqual([
    {
      agent: 'claude',
      success: { difference: 0.8, direction: 'higher' },
      seconds: { difference: expect.closeTo(-30), direction: 'lower' },
      cost: { difference: 0, direction: 'tie' },
    },
  ]);
});

function editLedger(folder) {
  const file = join(folder, 'ledger.jsonl');
  chmodSync(file, 0o644);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"wallMs":60000', '"wallMs":1'));
}

test.each([
  ['no seal', {}, (folder) => rmSync(join(folder, 'seal.json')), /seal does not hold/],
  ['an edited ledger', {}, editLedger, /seal does not hold/],
  ['an early stop', { limit: 20, stop: { reason: 'budget' } }, () => {}, /do not reconcile/],
  ['other conditions', { trial: () => ({ conditions: 'other' }) }, () => {}, /plan's conditions/],
])('no ranking after %s, and the report says why', (_, script, damage, reason) => {
  const { folder } = storeRun(tempFolder(), { ...race, ...script });
  damage(folder);
  const { summary, view } = reportOfRun(readRun(folder));
  expect(summary.leaderboard.withheld).toEqual([expect.stringMatching(reason)]);
  expect(summary.leaderboard.entries.map(({ agent, rank }) => [agent, rank])).toEqual(
    agents.map(({ key }) => [key, null]),
  );
  expect(markdownOf(view)).toMatch(reason);
  expect(markdownOf(view)).not.toMatch(/Rank|Fastest|leads/);
});

test.each([
  ['binary', 9, 3],
  ['binary', 1, 30],
  ['continuous', 9, 3],
  ['continuous', 1, 4],
])('equal sides are told apart at most one time in twenty: %s, %i tasks of %i runs', (scale, tasks, runs) => {
  const trials = 4000;
  const noise = fc.sample(fc.noBias(fc.nat({ max: 999_999 })), { seed: 1, numRuns: trials * tasks * runs * 2 });
  const draw = (task) => (scale === 'binary' ? Number(noise.pop() / 1e6 < (task + 1) / (tasks + 1)) : noise.pop());
  const side = (task) => Array.from({ length: runs }, () => draw(task));
  const experiment = () => Array.from({ length: tasks }, (_, task) => [side(task), side(task)]);
  const claims = Array.from({ length: trials }, experiment).filter(
    (strata) => differenceOf(strata, scale, 0.05).direction !== 'tie',
  );
  expect(claims.length / trials).toBeLessThanOrEqual(0.05);
});
