import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { messageOf, UserError } from '../errors.js';
import { type IntegrityProblem, ledgerProblems, trialFileProblems } from '../ledger/integrity.js';
import { readRun } from '../ledger/read.js';
import { readSealText } from '../ledger/seal.js';
import type { Run } from '../ledger/types.js';
import { packageVersion } from '../package.js';
import { sha256 } from '../text/hash.js';
import { type Row, summaryCsv, summaryRows, trialsCsv } from './formats/csv.js';
import { summarize } from './summary.js';
import type { Summary } from './types.js';

export interface Verification {
  format: 1;
  run: string;
  ok: boolean;
  /** The SHA-256 of the seal as it is now. */
  seal: string | null;
  problems: IntegrityProblem[];
}

const WORDING = ['advice'];
/** A later release may draw better conclusions from the same counts. */
const CONCLUSIONS = ['interval_low', 'interval_high', 'verdict', 'settled', 'effect', 'gate'];

/** `expectedSeal` is the hash that was printed when the run ended: only that shows a run rewritten as a whole. */
export function verifyRun(folder: string, expectedSeal?: string): Verification {
  const sealText = readSealText(folder);
  const seal = sealText === undefined ? null : sha256(sealText);
  const problems: IntegrityProblem[] = [];
  if (expectedSeal && expectedSeal.toLowerCase() !== seal) {
    problems.push({ condition: 'seal', text: `The seal is ${seal ?? 'missing'}, not ${expectedSeal}.` });
  }
  try {
    const run = readRun(folder);
    problems.push(...ledgerProblems(run), ...trialFileProblems(run));
    problems.push(...reportProblems(run).map((text) => ({ condition: 'tallies' as const, text })));
  } catch (error) {
    // A record that was tampered with can have any shape.
    const text =
      error instanceof UserError ? error.message.split('\n')[0]! : `The ledger cannot be read: ${messageOf(error)}`;
    problems.push({ condition: 'reconciled', text });
  }
  return { format: 1, run: basename(folder), ok: problems.every(({ explained }) => explained), seal, problems };
}

function reportProblems(run: Run): string[] {
  const summary = summarize(run);
  const ignored = run.plan.toolVersion === packageVersion() ? WORDING : [...WORDING, ...CONCLUSIONS];
  const rowsOfCsv = (text: string): Row[] => parse<Row>(text, { bom: true, columns: true, skip_empty_lines: true });
  const reports: [string, string, (text: string) => Row[]][] = [
    ['summary.json', JSON.stringify(summary), (text) => rowsOfSummary(JSON.parse(text) as Summary)],
    ['summary.csv', summaryCsv(summary), rowsOfCsv],
    ['trials.csv', trialsCsv(run), rowsOfCsv],
  ];
  return reports.flatMap(([name, rebuilt, rowsOf]) => {
    const file = join(run.folder, name);
    if (!existsSync(file)) return [`${name} is missing. "agents-bench report" rebuilds it.`];
    try {
      return differences(rowsOf(readFileSync(file, 'utf8')), rowsOf(rebuilt), ignored).map(
        (text) => `${name}: ${text}`,
      );
    } catch (error) {
      return [`${name} cannot be read: ${messageOf(error)}`];
    }
  });
}

function rowsOfSummary(summary: Summary): Row[] {
  const { mode, calls, stopped } = summary;
  const taskTrials = summary.mode === 'tasks' ? summary.results : [];
  return [
    ...summaryRows(summary),
    ...taskTrials.flatMap(({ agent, task, trials }) =>
      trials.map(({ status, score, runState, gradeState }) => ({ agent, task, status, score, runState, gradeState })),
    ),
    { mode, calls, stopped },
  ];
}

/** Compares the columns that both have, so that a later release may add some. */
function differences(stored: Row[], rebuilt: Row[], ignored: string[]): string[] {
  const changed = stored.flatMap((row, index) => {
    const name = [row.trial, row.agent, row.check || row.task || row.case, row.arm].filter(Boolean).join(', ');
    const place = `row ${index + 1}${name && ` (${name})`}`;
    const expected = rebuilt[index];
    if (!expected) return [`${place} has no record in the ledger.`];
    const columns = Object.keys(row).filter((key) => key in expected && !ignored.includes(key));
    if (columns.length === 0) return [`${place} has none of the expected columns.`];
    const key = columns.find((key) => row[key] !== expected[key]);
    return key ? [`${place} has ${key} ${String(row[key])}; the ledger gives ${String(expected[key])}.`] : [];
  });
  if (stored.length === rebuilt.length) return changed;
  // Every row after an added or a dropped one is out of step too.
  return [`it has ${stored.length} rows; the ledger gives ${rebuilt.length}.`, ...changed.slice(0, 1)];
}
