import { join } from 'node:path';
import { damageIn } from '../ledger/integrity.js';
import type { Run } from '../ledger/types.js';
import { jsonText } from '../text/json.js';
import { summaryCsv, trialsCsv } from './formats/csv.js';
import { junitOf } from './formats/junit.js';
import { markdownOf } from './formats/markdown.js';
import { offersOf } from './offers.js';
import { summaryPage } from './page/summary-page.js';
import { replaceFile } from './replace-file.js';
import { summarize } from './summary.js';
import type { Summary } from './types.js';

type Format = (summary: Summary, run: Run) => string | Promise<string>;

export const formats: Record<string, Format> = {
  'summary.md': markdownOf,
  'summary.csv': summaryCsv,
  'trials.csv': (_, run) => trialsCsv(run),
  'junit.xml': junitOf,
  'summary.html': summaryPage,
  // Last: a run that lacks it can be resumed, to write them all again.
  'summary.json': jsonText,
};

/** Call it after the run is sealed: tasks are ranked only under a seal that holds. */
export async function writeReports(run: Run): Promise<Summary> {
  const summary = summarize(run);
  const damage = damageIn(run.folder);
  if (damage) summary.notes.unshift(`This run is damaged, so do not trust its figures: ${damage}`);
  for (const { file, content } of offersOf(summary)) replaceFile(join(run.folder, file), content);
  for (const [name, format] of Object.entries(formats)) replaceFile(join(run.folder, name), await format(summary, run));
  return summary;
}
