import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { tallyOf } from '../../src/experiments/tally.js';
import { annotationsOf } from '../../src/github/annotations.js';
import { claimRunFolder, markLatest, releaseRunFolder } from '../../src/ledger/folder.js';
import { reportsFolderOf } from '../../src/ledger/layout.js';
import { coverageOf } from '../../src/report/view/coverage.js';
import { testOf } from '../../src/report/view/findings.js';
import { overviewOf } from '../../src/report/view/overview.js';
import { resultsByRule } from '../../src/report/view/rules.js';
import { BUCKETS, standingOf } from '../../src/report/view/standings.js';
import { writeReports } from '../../src/report/write.js';
import { Browser } from '../../src/ui/browse/browser.js';
import { renderBlocks } from '../../src/ui/layout/render.js';
import { resultBlocks } from '../../src/ui/run/result.js';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';
import { openScreen } from '../ui/screen.js';

const outcomes = ['passed', 'failed', 'failed'].map((outcome) => ({ it: outcome }));
const main = { label: 'commits', tally: tallyOf({ ordered: outcomes, unordered: [] }, 'it') };
const finding = {
  check: 'no-any',
  name: 'no-any',
  kind: 'watched',
  standing: standingOf(BUCKETS, 'very-low', 'watched'),
  state: 'broken',
  wanted: 'The check forbids any.',
  definedAt: { file: 'checks.yaml', line: 1 },
  cells: [{ column: 'commits', tone: 'bad', text: '✗ followed 33%', brief: '✗ 33%' }],
  tags: [],
  rates: [main],
  main,
  rate: main.tally.rate,
  gate: 'fail',
  rule: { file: 'AGENTS.md', line: 3, endLine: 3, text: 'Never use any.' },
  advice: 'Enforce it.',
  urgency: 0,
  details: [{ label: 'Before', text: 'it was never broken' }],
  failures: ['let a: any', 'let b: any'].map((text, index) => ({
    ...{ text, place: 'src/a.ts', source: `commit ${index}` },
    request: `add feature ${index}`,
  })),
};
const view = {
  ...{ mode: 'survey', run: 'now', createdAt: '2026-03-02T09:30:00.000Z', toolVersion: '1.0.0', simulated: false },
  ...{ question: 'Which rules are broken?', answer: 'One rule is broken.', facts: ['3 commits'], notes: [] },
  footnote: 'A rate counts commits.',
  alerts: [],
  overview: overviewOf(resultsByRule([], [finding]), { coverage: coverageOf([]), columns: ['commits'] }),
  findings: [finding],
  tables: [],
  tests: [testOf(finding, { suite: 'commits', classname: 'commits' })],
  csv: { columns: ['check', 'failed'], rows: [{ check: 'no-any', failed: 2 }] },
};
const report = { summary: { format: 1, mode: 'survey' }, view, exitCode: 1 };

function store(root) {
  const folder = claimRunFolder(reportsFolderOf(root));
  writeReports(folder, report);
  markLatest(folder);
  releaseRunFolder(folder);
  return folder;
}

test('a report with no plan and no ledger reaches every renderer', async () => {
  const folder = store(tempFolder());
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const canvas = { width: 200, height: 40, colour: false };
  expect(readdirSync(folder)).not.toContain('trials.csv');
  for (const text of [read('summary.md'), read('summary.html'), renderBlocks(resultBlocks(view), canvas).join('\n')]) {
    for (const part of ['One rule is broken.', 'it was never broken', 'let a: any', 'add feature 0'])
      expect(text).toContain(part);
  }
  expect(read('summary.csv')).toContain('no-any,2');
  expect(read('junit.xml')).toContain('<failure message="Very low. Enforce it."');
  expect(annotationsOf(view)).toEqual(['::error file=AGENTS.md,line=3,endLine=3,title=no-any::Enforce it.']);
  expect(await openScreen(Browser, report, canvas).press('enter')).toMatch(/Request +add feature 1[^]*let b: any/);
});

test('a run is found by the mode in its summary, and an unknown mode is named', async () => {
  const root = tempFolder();
  const { stderr, exitCode } = await cli(root, ['report', basename(store(root))]);
  expect(stderr).toContain('the mode "survey"');
  expect(exitCode).toBe(2);
});
