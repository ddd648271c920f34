import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { findProgram } from '../../../src/workspace/isolation/toolchains.js';

export const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

let browser;

beforeAll(async () => {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('This test needs chromium on the PATH: apt-get install chromium');
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

export async function openPage(file) {
  const page = await browser.newPage({ viewport: DESKTOP });
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** Opens a page with every fold open, and checks that it can be read on a desktop, and in dark mode on a phone. */
export async function openCleanly(file) {
  const page = await browser.newPage();
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.on('console', (message) => trouble.push(message.text()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('request', (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await page.$$eval('details', (folds) => folds.forEach((fold) => (fold.open = true)));

  const backgrounds = new Set();
  for (const [colorScheme, size] of [
    ['light', DESKTOP],
    ['dark', PHONE],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    backgrounds.add(await page.$eval('body', (body) => globalThis.getComputedStyle(body).backgroundColor));
    expect(await page.$eval('html', (html) => html.scrollWidth)).toBeLessThanOrEqual(size.width);
  }
  expect(await page.$$eval('.card', cutOffIn)).toEqual([]);
  expect(backgrounds.size).toBe(2);
  expect(await page.$$eval('a[href^="#"]', deadLinksIn)).toEqual([]);
  expect(await page.locator('svg .mark').count()).toBeGreaterThan(0);
  expect(await page.locator('script, img, iframe, a[href^="http"]').count()).toBe(0);
  expect(trouble).toEqual([]);
  return page;
}

function cutOffIn(cards) {
  return cards.filter((card) => card.scrollWidth > card.clientWidth).map((card) => card.textContent.slice(0, 80));
}

function deadLinksIn(links) {
  return links.map(({ hash }) => hash).filter((hash) => !globalThis.document.getElementById(hash.slice(1)));
}
