import { locateRun } from '../ledger/locate.js';
import { readRun } from '../ledger/read.js';
import { summarize } from '../report/summary.js';
import { printResult } from './display.js';
import { canOpenScreen } from './print.js';
import type { Ending } from './screen/mount.js';

/** Opens a stored run in the browser. With no terminal to browse in, it prints the result. */
export async function viewRun(cwd: string, wanted: string | undefined): Promise<Ending> {
  const run = readRun(await locateRun(cwd, wanted));
  const summary = summarize(run);
  if (canOpenScreen()) return (await import('./browse/browser.js')).browse(run, summary);
  printResult(summary, { json: false, footer: [] });
  return 'quit';
}
