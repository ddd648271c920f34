import { locateRun } from '../ledger/locate.js';
import { readRun } from '../ledger/read.js';
import { summarize } from '../report/summary.js';
import { Browser } from './browse/browser.js';
import { printResult } from './display.js';
import { canOpenScreen, openScreen } from './screen/open.js';

/** Opens a stored run in the browser. With no terminal to browse in, it prints the result. */
export async function viewRun(cwd: string, wanted: string | undefined): Promise<'quit' | 'interrupted'> {
  const run = readRun(await locateRun(cwd, wanted));
  const summary = summarize(run);
  if (canOpenScreen()) return openScreen(new Browser(run, summary));
  printResult(summary, { json: false, footer: [] });
  return 'quit';
}
