import type { Finding } from '../../report/view/findings.js';
import { symbols } from '../../report/view/standings.js';
import type { TaskTrial } from '../../tasks/types.js';
import { type Span, toned } from '../layout/blocks.js';
import { curve } from '../layout/charts.js';
import { statusTones } from './evidence.js';

const MOST_TRIAL_MARKS = 12;

/** A check's rate from depth 0 to the deepest. */
export function checkCurve({ tallies, standing }: Finding): Span[] {
  return curve(
    tallies.map(({ tally }) => tally.rate),
    standing.tone,
  );
}

/** A symbol for each of a task's latest trials. */
export function trialMarks(trials: TaskTrial[]): Span[] {
  return trials.slice(-MOST_TRIAL_MARKS).map(({ status }) => toned(statusTones[status], symbols[statusTones[status]]));
}
