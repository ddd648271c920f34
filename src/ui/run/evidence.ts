import { formatPlace } from '../../errors.js';
import type { CheckResult, Excerpt, Outcome } from '../../evidence/results.js';
import type { TrialRecord } from '../../ledger/types.js';
import { statusTones, symbols } from '../../report/view/standings.js';
import { clipLine } from '../../text/clip.js';
import { faint, type Span, toned } from '../layout/blocks.js';

const LONGEST_EXCERPT = 200;

export const outcomeLabels: Record<Outcome, Span> = {
  passed: toned('good', '✓ passed'),
  failed: toned('bad', '✗ failed'),
  notExercised: faint('- not exercised'),
  outage: toned('fair', '! outage'),
};

export function outcomeLabel({ task, results }: TrialRecord, id: string): Span {
  if (task?.status === 'success' || task?.status === 'partial') {
    return toned(statusTones[task.status], `${symbols[statusTones[task.status]]} ${task.status}`);
  }
  return outcomeLabels[results[id]?.outcome ?? 'notExercised'];
}

/** Formats an excerpt as `src/a.ts:3: let a: any`. */
export function excerptLine({ place, line, text }: Excerpt): Span[] {
  return [faint(`${formatPlace({ file: place, line })}: `), clipLine(text, LONGEST_EXCERPT) || faint('(nothing)')];
}

/** Returns what a check saw in one trial, or why it saw nothing. */
export function sightingLine({ excerpt, reason }: CheckResult): Span[] {
  return excerpt ? excerptLine(excerpt) : [faint(clipLine(reason ?? '', LONGEST_EXCERPT))];
}
