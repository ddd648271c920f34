import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reportsFolderOf } from '../../../src/ledger/layout.js';
import { writeScores } from '../../../src/modes/tasks/score.js';
import { writeTrend } from '../../../src/stored/trend.js';
import { makeUpRatings } from '../../../src/scoring/made-up.js';
import { Ratings } from '../../../src/scoring/ratings.js';
import { rubricOf } from '../../../src/scoring/rubric.js';
import { findProgram } from '../../../src/workspace/isolation/toolchains.js';
import { storeRun } from '../../report/runs.js';
import { hostileSamples, samples } from '../../report/samples.js';
import { tempFolder } from '../../support/repo.js';
import { writeReportsOf } from '../../support/modes.js';

let browser;

beforeAll(async () => {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('This test needs chromium on the PATH: apt-get install chromium');
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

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

/** In both schemes, on a desktop and a phone, with every fold open. */
async function openCleanly(file) {
  const page = await browser.newPage();
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('request', (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await page.$$eval('details', (folds) => folds.forEach((fold) => (fold.open = true)));

  const backgrounds = new Set();
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    backgrounds.add(await page.$eval('body', (body) => globalThis.getComputedStyle(body).backgroundColor));
    expect(await page.$eval('html', (html) => html.scrollWidth)).toBeLessThanOrEqual(width);
  }
  expect(backgrounds.size).toBe(2);
  expect(await page.locator('svg .mark').count()).toBeGreaterThan(0);
  expect(await page.locator('script, img, iframe, a[href^="http"]').count()).toBe(0);
  expect(trouble).toEqual([]);
  return page;
}
