import { chmodSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../text/hash.js';
import { wholeLines } from './chain.js';
import { LEDGER_FILE, PLAN_FILE, READ_ONLY, SEAL_FILE, SUMMARY_FILE } from './layout.js';
import { readLedgerText } from './read.js';

/** It covers the trials' files too, since each record holds their hashes. */
export interface Seal {
  format: 1;
  plan: string;
  ledger: string;
  records: number;
}

/** Makes the run read-only, and returns the SHA-256 to keep elsewhere. */
export function sealRun(folder: string): string {
  const text = `${JSON.stringify(currentSeal(folder), null, 2)}\n`;
  // Half a seal would read as damage.
  const pending = join(folder, `${SEAL_FILE}.part`);
  rmSync(pending, { force: true });
  writeFileSync(pending, text, { mode: READ_ONLY });
  renameSync(pending, join(folder, SEAL_FILE));
  chmodSync(join(folder, LEDGER_FILE), READ_ONLY);
  return sha256(text);
}

/** The summary goes too: it is written last, and so shows that a run's reports are whole and up to date. */
export function unsealRun(folder: string): void {
  for (const name of [SEAL_FILE, SUMMARY_FILE]) rmSync(join(folder, name), { force: true });
  chmodSync(join(folder, LEDGER_FILE), 0o644);
}

export function currentSeal(folder: string, ledger = readLedgerText(folder)): Seal {
  const plan = sha256(readFileSync(join(folder, PLAN_FILE)));
  return { format: 1, plan, ledger: sha256(ledger), records: wholeLines(ledger).length };
}

export function readSealText(folder: string): string | undefined {
  const file = join(folder, SEAL_FILE);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}
