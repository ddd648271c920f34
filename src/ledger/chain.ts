import { sha256 } from '../text/hash.js';
import type { LedgerRecord } from './types.js';

export interface Link {
  record: LedgerRecord;
  /** This is the hash of the previous link. The first link has the hash of the plan. */
  prev: string;
  hash: string;
}

export function linkAfter(prev: string, record: LedgerRecord): Link {
  return { record, prev, hash: sha256(prev + JSON.stringify(record)) };
}

export function lineOf({ record, prev, hash }: Link): string {
  return `${JSON.stringify({ ...record, prev, hash })}\n`;
}

const RECORD_TYPES: Record<LedgerRecord['type'], true> = { trial: true, summary: true, stop: true };

/** Returns undefined for a line that is not a ledger record. */
export function parseLine(line: string): Link | undefined {
  try {
    const { prev, hash, ...record } = JSON.parse(line) as LedgerRecord & { prev: string; hash: string };
    return Object.hasOwn(RECORD_TYPES, record.type) ? { record, prev, hash } : undefined;
  } catch {
    return undefined;
  }
}

/** A crash can tear the last line, which then has no line break. It is left out, and its trial is run again. */
export function wholeLines(ledger: string): string[] {
  return ledger.split('\n').slice(0, -1);
}
