// Runs the demo and saves the top of its summary.html as docs/images/page.png. Needs /usr/bin/chromium.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { packageRoot } from '../../dist/package.js';

const { run } = JSON.parse(execFileSync(process.execPath, [join(packageRoot, 'bin/run.js'), 'demo', '--json']));
const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 872 } });
  await page.goto(pathToFileURL(join(packageRoot, 'reports', run, 'summary.html')).href);
  await page.screenshot({ path: join(packageRoot, 'docs/images/page.png') });
} finally {
  await browser.close();
}
