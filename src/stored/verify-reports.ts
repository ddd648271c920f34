import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { messageOf } from '../errors.js';
import type { Run } from '../ledger/types.js';
import { packageVersion } from '../package.js';
import { csvOf } from '../report/formats/csv.js';
import { reportOf } from '../report/trials/report.js';
import { trialsCsv } from '../report/trials/rows.js';
import type { TrialMode } from '../report/trials/trial-mode.js';
import type { SummaryHead } from '../report/trials/types.js';
import type { CsvRow, View } from '../report/view/view.js';
import { modeOfPlan } from './open.js';

/** A later release may draw better conclusions from the same counts. */
const CONCLUSIONS = ['interval_low', 'interval_high', 'verdict', 'settled', 'effect', 'gate', 'kind'];
/** These are the parts of summary.json that are sentences, or that change with a rename or a later audit. */
const WORDING = /^\.(?:run|notes|leaderboard\.withheld|results\.\d+\.advice|offers\.\d+\.text)$/;

/** Lists where the stored reports differ from the ledger. Every field is compared only if this release made the run. */
export function reportProblems(run: Run): string[] {
  const mode = modeOfPlan(run.plan);
  const { summary, view } = reportOf(mode, run);
  const isOurs = run.plan.toolVersion === packageVersion();
  const rowsOfCsv = (text: string): CsvRow[] =>
    parse<CsvRow>(text, { bom: true, columns: true, skip_empty_lines: true });
  const inCsv = (rebuilt: string) => (text: string) => rowDifferences(rowsOfCsv(text), rowsOfCsv(rebuilt), isOurs);
  const inJson = (text: string): string[] => {
    const [stored, rebuilt] = [text, JSON.stringify(summary)].map((json) => JSON.parse(json) as SummaryHead);
    const inRows = rowDifferences(countsIn(mode, stored!), countsIn(mode, rebuilt!), isOurs);
    return inRows.length === 0 && isOurs ? fieldDifferences(stored, rebuilt, '') : inRows;
  };
  const reports = {
    'summary.json': inJson,
    'summary.csv': inCsv(csvOf(view.csv)),
    'trials.csv': inCsv(trialsCsv(run)),
  };
  const inReports = Object.entries(reports).flatMap(([name, differencesIn]) => {
    const file = join(run.folder, name);
    if (!existsSync(file)) return [`${name} is missing. "agents-bench report" rebuilds it.`];
    try {
      return differencesIn(readFileSync(file, 'utf8')).map((text) => `${name}: ${text}`);
    } catch (error) {
      return [`${name} cannot be read: ${messageOf(error)}`];
    }
  });
  return [...inReports, ...(isOurs ? changedOffers(run, view) : [])];
}

/** A missing offer is no problem, because the user may have moved it to where it is used. */
function changedOffers({ folder }: Run, { offers = [] }: View): string[] {
  return offers
    .filter(
      ({ file, content }) => existsSync(join(folder, file)) && readFileSync(join(folder, file), 'utf8') !== content,
    )
    .map(({ file }) => `${file} is not the one that the run gives.`);
}

/** Every release gives the same counts for a run, whatever it concludes from them. */
function countsIn(mode: TrialMode, summary: SummaryHead): CsvRow[] {
  const { calls, cost, stopped, simulated } = summary;
  const head = { mode: summary.mode, calls, cost, stopped, simulated };
  return [...mode.rows(summary), ...(mode.otherCounts?.(summary) ?? []), head];
}

/** Another release may have other columns, so then those that both have are compared. */
function rowDifferences(stored: CsvRow[], rebuilt: CsvRow[], isOurs: boolean): string[] {
  const [storedColumns, ownColumns] = [stored, rebuilt].map(([first = {}]) => Object.keys(first));
  const lacking = ownColumns!.filter((key) => !storedColumns!.includes(key));
  if (isOurs && stored.length > 0 && lacking.length > 0) return [`it lacks the column ${lacking.join(', ')}.`];

  const changed = stored.flatMap((row, index) => {
    const name = [row.trial, row.agent, row.check || row.task || row.case, row.arm].filter(Boolean).join(', ');
    const place = `row ${index + 1}${name && ` (${name})`}`;
    const expected = rebuilt[index];
    if (!expected) return [`${place} has no record in the ledger.`];
    const columns = Object.keys(row).filter(
      (key) =>
        key in expected && key !== 'advice' && (isOurs || (row[key] !== undefined && !CONCLUSIONS.includes(key))),
    );
    if (columns.length === 0) return [`${place} has none of the expected columns.`];
    const key = columns.find((key) => !areEqual(row[key], expected[key]));
    return key ? [`${place} has ${key} ${String(row[key])}; the ledger gives ${String(expected[key])}.`] : [];
  });
  if (stored.length === rebuilt.length) return changed;
  // Every row after an added or a dropped one is out of step too.
  return [`it has ${stored.length} rows; the ledger gives ${rebuilt.length}.`, ...changed.slice(0, 1)];
}

function fieldDifferences(stored: unknown, rebuilt: unknown, path: string): string[] {
  const hasFields = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
  if (WORDING.test(path) || areEqual(stored, rebuilt)) return [];
  if (hasFields(stored) && hasFields(rebuilt)) {
    const keys = Object.keys({ ...stored, ...rebuilt });
    return keys.flatMap((key) => fieldDifferences(stored[key], rebuilt[key], `${path}.${key}`));
  }
  const [has, wanted] = [stored, rebuilt].map((value) => JSON.stringify(value)?.slice(0, 80) ?? 'nothing');
  return [`${path.slice(1)} is ${has}; the ledger gives ${wanted}.`];
}

/** The last digits of a logarithm or a power differ between versions of Node. */
function areEqual(a: unknown, b: unknown): boolean {
  const isFraction = (value: unknown): boolean =>
    typeof value === 'number' || (typeof value === 'string' && /^\d+\.\d{10}/.test(value));
  return a === b || (typeof a === typeof b && isFraction(a) && isFraction(b) && Math.abs(Number(a) - Number(b)) < 1e-9);
}
