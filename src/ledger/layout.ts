import { join } from 'node:path';

export const PLAN_FILE = 'plan.json';
export const LEDGER_FILE = 'ledger.jsonl';
export const SEAL_FILE = 'seal.json';
export const SUMMARY_FILE = 'summary.json';
export const READ_ONLY = 0o444;

export function reportsFolderOf(suiteHome: string): string {
  return join(suiteHome, '.agents-bench', 'reports');
}

export function trialFolder(runFolder: string, trialId: string): string {
  return join(runFolder, 'trials', trialId);
}

/** The snapshots are kept for `--resume`, until the run is complete. */
export function snapshotsFolder(runFolder: string): string {
  return join(runFolder, 'snapshots');
}

export function snapshotFolderOf(runFolder: string, key: string): string {
  return join(snapshotsFolder(runFolder), encodeURIComponent(key));
}
