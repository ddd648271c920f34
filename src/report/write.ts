import { join } from 'node:path';
import { SUMMARY_FILE } from '../ledger/layout.js';
import { jsonText } from '../text/json.js';
import { csvOf } from './formats/csv.js';
import { junitOf } from './formats/junit.js';
import { markdownOf } from './formats/markdown.js';
import { summaryPage } from './page/summary-page.js';
import { replaceFile } from '../replace-file.js';
import type { Report } from './reporter.js';
import { trialsCsv } from './trials/rows.js';

/** Each entry is a file of a run's folder. It is left out if its function returns undefined. */
export const formats: Record<string, (report: Report) => string | undefined> = {
  'summary.md': ({ view }) => markdownOf(view),
  'summary.csv': ({ view }) => csvOf(view.csv),
  'trials.csv': ({ run }) => run && trialsCsv(run),
  'junit.xml': ({ view }) => junitOf(view),
  'summary.html': ({ view }) => summaryPage(view),
  // This comes last, because `--resume` writes all reports again for a run that lacks it.
  [SUMMARY_FILE]: ({ summary }) => jsonText(summary),
};

export function writeReports(folder: string, report: Report): void {
  for (const { file, content } of report.view.offers ?? []) replaceFile(join(folder, file), content);
  for (const [name, format] of Object.entries(formats)) {
    const text = format(report);
    if (text !== undefined) replaceFile(join(folder, name), text);
  }
}
