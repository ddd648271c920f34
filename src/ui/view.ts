import { locateRun } from '../ledger/locate.js';
import { openReport } from '../stored/open.js';
import { printResult } from './display.js';
import { canOpenScreen } from './print.js';
import type { Ending } from './screen/mount.js';

/** Opens a stored run in the browser. With no terminal to browse in, it prints the result. */
export async function viewRun(cwd: string, wanted: string | undefined): Promise<Ending> {
  const report = openReport(await locateRun(cwd, wanted));
  if (canOpenScreen()) return (await import('./browse/browser.js')).browse(report);
  printResult(report, { json: false, footer: [] });
  return 'quit';
}
