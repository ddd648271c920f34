import { brokenLinks, brokenSeal } from '../ledger/integrity.js';
import { readSealText } from '../ledger/seal.js';

/** A run that was killed has no seal, but its chain still vouches for what it holds. */
export function damageIn(folder: string, ledger?: string): string | undefined {
  return (readSealText(folder) === undefined ? brokenLinks(folder) : brokenSeal(folder, ledger))[0];
}
