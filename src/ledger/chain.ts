import { sha256 } from '../text/hash.js';
import type { LedgerRecord } from './types.js';

export interface Link {
  record: LedgerRecord;
  /** The hash of the link before it; for the first, of the plan. */
  prev: string;
  hash: string;
}

export function linkAfter(prev: string, record: LedgerRecord): Link {
  return { record, prev, hash: sha256(prev + JSON.stringify(record)) };
}

export function lineOf({ record, prev, hash }: Link): string {
  return `${JSON.stringify({ ...record, prev, hash })}\n`;
}

/** Undefined for a line that is no ledger record at all. */
export function parseLine(line: string): Link | undefined {
  try {
    const { prev, hash, ...record } = JSON.parse(line) as LedgerRecord & { prev: string; hash: string };
    return record.type === 'trial' || record.type === 'stop' ? { record, prev, hash } : undefined;
  } catch {
    return undefined;
  }
}

/** A last line with no line break was torn by a crash. It is no record, and its trial is run again. */
export function wholeLines(ledger: string): string[] {
  return ledger.split('\n').slice(0, -1);
}
