import { existsSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { UserError } from '../errors.js';
import { SEAL_FILE } from '../ledger/layout.js';
import { findReportsFolder, foldersIn, isRunFolder } from '../ledger/locate.js';
import { trendPage } from '../report/page/trend-page.js';
import { replaceFile } from '../replace-file.js';
import { trendOf } from '../report/trend/trend.js';
import type { Trend } from '../report/trend/types.js';
import { suggestNearest } from '../text/nearest.js';
import { measureRun } from './open.js';

export interface TrendOptions {
  agents?: string[];
  ids?: string[];
  output?: string;
}

/** `page` is the path of what was written, from `cwd`. */
export async function writeTrend(cwd: string, options: TrendOptions): Promise<{ trend: Trend; page: string }> {
  const reports = await findReportsFolder(cwd);
  const whole = trendOf(storedRuns(reports), measureRun);
  if (whole.series.length === 0) {
    const damaged = whole.skipped.map(({ run, reason }) => `\n${run} is damaged: ${reason}`).join('');
    throw new UserError(`No stored run here has measured anything.${damaged}`, 'Run "agents-bench compliance" first.');
  }
  // The filters come last, so that they cannot change which drops are marked.
  const trend = { ...whole, series: only(only(whole.series, 'agent', options.agents), 'id', options.ids) };
  const page = resolve(cwd, options.output ?? join(reports, 'trend.html'));
  replaceFile(page, trendPage(trend));
  return { trend, page: relative(cwd, page) };
}

function only(series: Trend['series'], field: 'agent' | 'id', wanted: string[] | undefined): Trend['series'] {
  if (!wanted) return series;
  const known = series.map((each) => each[field]);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown === undefined) return series.filter((each) => wanted.includes(each[field]));
  const noun = field === 'id' ? 'check or task' : 'agent';
  throw new UserError(`No stored run has measured the ${noun} "${unknown}".`, suggestNearest(unknown, known));
}

/** A run that has lost its plan is still a run, to be named as damaged. */
function storedRuns(reports: string): string[] {
  const holdsRun = (folder: string): boolean => isRunFolder(folder) || existsSync(join(folder, SEAL_FILE));
  return foldersIn(reports).filter((folder) => basename(folder) !== 'latest' && holdsRun(folder));
}
