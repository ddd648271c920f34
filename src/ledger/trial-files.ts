import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../text/hash.js';
import { wholeLines } from './chain.js';
import { READ_ONLY } from './layout.js';
import type { TrialFile } from './read.js';
import type { TrialRecord, UngradedTrial } from './types.js';

/** Each line is the trial as it stood after one more step. It is there only until the ledger has the trial. */
const JOURNAL_FILE = '.journal.jsonl';

export type TrialContents = Partial<Record<TrialFile, string>>;
type Hashes = TrialRecord['files'];

/** Writes the files that are not empty, unless `written` shows that they are there already. Returns their hashes. */
export function writeTrialFiles(folder: string, contents: TrialContents, written: Hashes = {}): Hashes {
  mkdirSync(folder, { recursive: true });
  const files: Hashes = {};
  for (const [name, content] of Object.entries(contents)) {
    const hash = content ? sha256(content) : undefined;
    if (hash) files[name] = hash;
    if (hash === written[name]) continue;
    if (written[name]) rmSync(join(folder, name), { force: true });
    if (content) writeFileSync(join(folder, name), content, { mode: READ_ONLY });
  }
  return files;
}

export function appendToJournal(folder: string, trial: UngradedTrial): void {
  // The leading line break separates the entry from half a line that a full disk may have left.
  appendFileSync(join(folder, JOURNAL_FILE), `\n${JSON.stringify(trial)}\n`);
}

/** Returns the last whole entry. */
export function readJournal(folder: string): UngradedTrial | undefined {
  const file = join(folder, JOURNAL_FILE);
  for (const line of existsSync(file) ? wholeLines(readFileSync(file, 'utf8')).reverse() : []) {
    try {
      return JSON.parse(line) as UngradedTrial;
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Removes the journal, and any file that a crash left half written. */
export function keepOnly(folder: string, files: Hashes): void {
  for (const name of readdirSync(folder)) if (!Object.hasOwn(files, name)) rmSync(join(folder, name), { force: true });
}
