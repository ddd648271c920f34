import { join } from 'node:path';
import type { Run } from '../ledger/types.js';
import { scoreTables } from '../report/view/score-tables.js';
import { scoresFolderOf } from '../scoring/ratings.js';
import type { Scorecard } from '../scoring/types.js';
import { fromHere } from '../text/from-here.js';
import { printJson } from './json.js';
import { faint, sections, verbatim } from './layout/blocks.js';
import { titledTable } from './layout/titled-table.js';
import { print } from './print.js';
import { noteBlocks } from './run/notes.js';

/** `run` is given if the scores come from a stored run, and not from evaluation files. */
export function printScores(scorecard: Scorecard, json: boolean, run?: Run): void {
  if (json) return printJson(scorecard);
  const footer = run
    ? [
        `Report: ${fromHere(join(scoresFolderOf(run), 'summary.html'))}`,
        `Rate:   agents-bench score --run ${fromHere(run.folder)}`,
      ]
    : [];
  print(
    sections(
      ...scoreTables(scorecard).map(titledTable),
      noteBlocks(scorecard.notes),
      footer.map((line) => verbatim(faint(line))),
    ),
  );
}
