import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LEDGER_FILE } from '../ledger/layout.js';
import { verifyRun } from '../stored/verify.js';
import { agentWriting, FIXED, type SelfTestOptions, withSampleRun } from './sample.js';

const repeatLastLine = (text: string): string => text.replace(/[^\n]+\n$/, '$&$&');

const EDITS: Record<string, [file: string, edit: (text: string) => string]> = {
  'Changing an id': [LEDGER_FILE, (text) => text.replace('"subject":"fix-add"', '"subject":"fix-all"')],
  'Changing a count': [LEDGER_FILE, (text) => text.replace('"passed":1', '"passed":3')],
  'Changing a state': [LEDGER_FILE, (text) => text.replace('"status":"failed"', '"status":"success"')],
  'Dropping the first record': [LEDGER_FILE, (text) => text.replace(/.*\n/, '')],
  'Dropping the last record': [LEDGER_FILE, (text) => text.replace(/.*\n$/, '')],
  'Adding a row to trials.csv': ['trials.csv', repeatLastLine],
  'Adding a row to summary.csv': ['summary.csv', repeatLastLine],
};

export function checkTampering(options: SelfTestOptions): Promise<string[]> {
  return withSampleRun(options, { agent: agentWriting([{ 'add.js': FIXED }, {}]), runs: 2 }, ({ folder }) => {
    if (!verifyRun(folder).ok) return ['An untouched run does not verify.'];
    return Object.entries(EDITS).flatMap(([name, [file, edit]]) => {
      const path = join(folder, file);
      const original = readFileSync(path, 'utf8');
      chmodSync(path, 0o644);
      writeFileSync(path, edit(original));
      const verification = verifyRun(folder);
      writeFileSync(path, original);
      if (verification.ok) return [`${name} went unnoticed.`];
      return JSON.stringify(verification).includes(file) ? [] : [`${name} was noticed, but ${file} was not named.`];
    });
  });
}
