import { basename } from 'node:path';
import { messageOf, UserError } from '../errors.js';
import { type IntegrityProblem, ledgerProblems, trialFileProblems } from '../ledger/integrity.js';
import { readRun } from '../ledger/read.js';
import { readSealText } from '../ledger/seal.js';
import { sha256 } from '../text/hash.js';
import { refuseWithoutTrials } from './open.js';
import { reportProblems } from './verify-reports.js';

export interface Verification {
  format: 1;
  run: string;
  ok: boolean;
  /** The SHA-256 of the seal as it is now. */
  seal: string | null;
  problems: IntegrityProblem[];
}

/**
 * `expectedSeal` is the hash that was printed when the run ended. Only it can expose a run that was rewritten as a
 * whole.
 */
export function verifyRun(folder: string, expectedSeal?: string): Verification {
  refuseWithoutTrials(folder);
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
