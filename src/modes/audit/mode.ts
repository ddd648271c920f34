import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../errors.js';
import { EXIT } from '../../exit-codes.js';
import { SUMMARY_FILE } from '../../ledger/layout.js';
import { SOURCE_LABELS } from '../../report/past-work.js';
import type { Report, Reporter } from '../../report/reporter.js';
import type { Measurement } from '../../report/trend/types.js';
import { judgedIn } from '../../stats/count.js';
import { meaningOf } from '../../suite/meaning.js';
import { sha256 } from '../../text/hash.js';
import type { AuditInputs, AuditSummary } from './types.js';
import { viewOf } from './view.js';

export const INPUTS_FILE = 'inputs.json';

export const auditMode: Reporter = {
  name: 'audit',
  runsTrials: false,
  open: (folder) => reportOf(...readAudit(folder)),
  measure(folder) {
    const [{ run, createdAt, simulated, results, read }, { documents, checks }] = readAudit(folder);
    const graded = results.filter(({ source, tally }) => source !== 'diff' && judgedIn(tally) > 0);
    return graded.map(({ check, source, tally, rule }): Measurement => {
      const definition = sha256(meaningOf(checks.find(({ id }) => id === check)!));
      return {
        // Past work is no experiment, so it gets a series of its own and is never pooled with trials.
        subject: { agent: `audit of ${SOURCE_LABELS[source]}`, simulated, kind: 'check', id: check },
        rule: rule?.text,
        point: { run, createdAt, tally },
        conditions: { model: null, version: null, settings: '', definition, code: JSON.stringify(read), fixed: false },
        instructions: documents,
      };
    });
  },
};

export function reportOf(summary: AuditSummary, inputs: AuditInputs): Report {
  const gated = summary.results.filter(({ source }) => source === 'diff').map(({ tally }) => tally);
  const unmeasured = gated.some(({ outages }) => outages > 0) ? EXIT.unmeasured : 0;
  return {
    summary,
    view: viewOf(summary, inputs),
    exitCode: gated.some(({ failed }) => failed > 0) ? EXIT.failed : unmeasured,
  };
}

export function readAudit(folder: string): [AuditSummary, AuditInputs] {
  const read = (name: string): unknown => {
    try {
      return JSON.parse(readFileSync(join(folder, name), 'utf8'));
    } catch {
      throw new UserError(
        `The ${name} of run ${basename(folder)} cannot be read.`,
        'Run "agents-bench audit" again: it is free.',
      );
    }
  };
  return [read(SUMMARY_FILE) as AuditSummary, read(INPUTS_FILE) as AuditInputs];
}
