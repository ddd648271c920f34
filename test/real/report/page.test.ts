import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportsFolderOf } from '../../../src/ledger/layout.js';
import { writeScores } from '../../../src/modes/tasks/score.js';
import { writeTrend } from '../../../src/stored/trend.js';
import { makeUpRatings } from '../../../src/scoring/made-up.js';
import { Ratings } from '../../../src/scoring/ratings.js';
import { rubricOf } from '../../../src/scoring/rubric.js';
import { storeRun } from '../../report/runs.js';
import { hostileSamples, samples } from '../../report/samples.js';
import { tempFolder } from '../../support/repo.js';
import { writeReportsOf } from '../../support/modes.js';
import { openCleanly } from './browser.js';

const scripts = { ...samples, 'hostile compliance': hostileSamples.compliance, 'hostile tasks': hostileSamples.tasks };

test.each(Object.keys(scripts))('%s', async (name) => {
  const run = storeRun(tempFolder(), scripts[name]);
  writeReportsOf(run);
  const page = await openCleanly(join(run.folder, 'summary.html'));
  if (name.startsWith('hostile')) expect(await page.innerText('main')).toContain('<script>alert(1)</script>');

  const parseErrors = await page.evaluate(
    (xml) => new globalThis.DOMParser().parseFromString(xml, 'text/xml').querySelector('parsererror')?.textContent,
    readFileSync(join(run.folder, 'junit.xml'), 'utf8'),
  );
  expect(parseErrors).toBeUndefined();
});

test('rubric scores', async () => {
  const rubric = rubricOf();
  const run = storeRun(tempFolder(), { ...hostileSamples.tasks, rubric });
  const ratings = new Ratings(run, rubric);
  makeUpRatings(run, ratings, rubric);
  writeScores({ run, rubric, ratings });
  const page = await openCleanly(`${run.folder}.scores/summary.html`);
  expect(await page.innerText('.ratings')).toContain('<script>alert(1)</script>');
});

test('trend', async () => {
  const root = tempFolder();
  for (const present of [1, 0.95, 0.3]) {
    const instructions = [{ path: 'AGENTS.md', text: `<img src="${present}.png">\n` }];
    storeRun(reportsFolderOf(root), { checks: [{ id: 'no-any', present }], instructions, design: { runs: 40 } });
  }
  const page = await openCleanly(join(root, (await writeTrend(root, {})).page));
  expect(await page.innerText('.diff')).toContain('+<img src=');
});
