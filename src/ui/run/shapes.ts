import type { Finding } from '../../report/view/findings.js';
import { symbols, type Tone } from '../../report/view/standings.js';
import { type Span, toned } from '../layout/blocks.js';
import { curve } from '../layout/charts.js';

const MOST_TRIAL_MARKS = 12;

export function checkCurve({ rates, standing }: Finding): Span[] {
  return curve(
    rates.map(({ tally }) => tally.rate),
    standing.tone,
  );
}

export function trialMarks(marks: Tone[]): Span[] {
  return marks.slice(-MOST_TRIAL_MARKS).map((tone) => toned(tone, symbols[tone]));
}
