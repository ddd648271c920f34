import { formatPlace } from '../../errors.js';
import type { CheckResult, Excerpt, Outcome } from '../../evidence/results.js';
import type { TrialRecord } from '../../ledger/types.js';
import { symbols, type Tone } from '../../report/view/standings.js';
import type { TaskTrial } from '../../tasks/types.js';
import { clipLine } from '../../text/clip.js';
import { faint, type Span, toned } from '../layout/blocks.js';

const LONGEST_EXCERPT = 200;

export const outcomeLabels: Record<Outcome, Span> = {
  passed: toned('good', '✓ passed'),
  failed: toned('bad', '✗ failed'),
  notExercised: faint('- not exercised'),
  outage: toned('fair', '! outage'),
};

export const statusTones: Record<TaskTrial['status'], Tone> = {
  success: 'good',
  partial: 'fair',
  failed: 'bad',
  outage: 'none',
};

export function outcomeLabel({ task, results }: TrialRecord, id: string): Span {
  if (task?.status === 'success' || task?.status === 'partial') {
    return toned(statusTones[task.status], `${symbols[statusTones[task.status]]} ${task.status}`);
  }
  return outcomeLabels[results[id]?.outcome ?? 'notExercised'];
}

/** `src/a.ts:3: let a: any` */
export function excerptLine({ place, line, text }: Excerpt): Span[] {
  return [faint(`${formatPlace({ file: place, line })}: `), clipLine(text, LONGEST_EXCERPT) || faint('(nothing)')];
}

/** What a check saw in one trial, or why it saw nothing. */
export function sightingLine({ excerpt, reason }: CheckResult): Span[] {
  return excerpt ? excerptLine(excerpt) : [faint(clipLine(reason ?? '', LONGEST_EXCERPT))];
}
