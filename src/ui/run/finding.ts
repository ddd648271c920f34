import { formatPlace } from '../../errors.js';
import type { Tally } from '../../experiments/types.js';
import type { RuleLocation } from '../../instructions/types.js';
import type { Detail, Finding } from '../../report/view/findings.js';
import { intervalText, percent, unjudgedText } from '../../report/view/numbers.js';
import type { Standing, Tone } from '../../report/view/standings.js';
import { judgedIn } from '../../stats/count.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, type Line, type Span, text, toned } from '../layout/blocks.js';
import { excerptLine } from './evidence.js';

const LONGEST_RULE = 140;

/** Formats a standing as `✗ Very low: followed under 50% of the time`. */
export function standingLine({ tone, symbol, label, meaning }: Standing): Span[] {
  return [toned(tone, `${symbol} ${label}`), faint(`: ${meaning}`)];
}

/** Formats a rate as ` 80% 8/10`, padded so that the percent signs of a column line up. */
export function rateCell(tally: Tally, tone: Tone = 'none'): Span[] {
  return [
    toned(tone, percent(tally.rate).padStart(4)),
    faint(tally.rate === null ? '' : ` ${tally.passed}/${judgedIn(tally)}`),
  ];
}

export function rateAndInterval(tally: Tally, tone?: Tone): Line[] {
  return [rateCell(tally, tone), faint(tally.interval ? `[${intervalText(tally.interval)}]` : '')];
}

/** Shows what there is to say of a check besides its rates: the rule, the advice and a failing excerpt. */
export function findingDetails(finding: Finding, indent: string, mostFailures = 1): Block[] {
  const { rule, conflicts = [], tags, advice, failures, details, rates } = finding;
  const labelled = (label: string, line: Line): Block => text(line, faint(indent + label.padEnd(9)));
  const quoted = (place: RuleLocation): Line => [
    toned('accent', `${formatPlace(place)} `),
    clipLine(place.text, LONGEST_RULE),
  ];
  const rowsOf = (rows: Detail[] = []): Block[] => rows.map((row) => labelled(row.label, row.text));
  const unjudged = rates.flatMap(({ label, tally }) => (unjudgedText(tally) ? `${label}: ${unjudgedText(tally)}` : []));
  return [
    rule && labelled('Rule', quoted(rule)),
    ...conflicts.map((conflict) => labelled('Against', quoted(conflict))),
    unjudged.length > 0 && labelled('Counted', unjudged.join('\n')),
    ...rowsOf(details),
    ...failures
      .slice(0, mostFailures)
      .flatMap((failure) => [labelled('Failed', excerptLine(failure)), ...rowsOf(failure.details)]),
    tags.length > 0 && labelled('Verdict', tags.join(', ')),
    labelled('Advice', advice),
  ].filter((block) => typeof block === 'object');
}
