import { formatPlace } from '../../errors.js';
import type { Tally } from '../../experiments/types.js';
import type { Detail, Failure, Finding } from '../../report/view/findings.js';
import { intervalText, percent, unjudgedText } from '../../report/view/numbers.js';
import type { Standing, Tone } from '../../report/view/standings.js';
import { conditionText } from '../../report/view/tallies.js';
import { judgedIn } from '../../stats/count.js';
import { clipLine } from '../../text/clip.js';
import { type Block, faint, type Line, type Span, text, toned } from '../layout/blocks.js';
import { excerptLine } from './evidence.js';

/** Formats a standing as `✗ Very low: followed under 50% of the time`. */
export function standingLine({
  tone,
  symbol,
  label,
  meaning,
}: Pick<Standing, 'tone' | 'symbol' | 'label' | 'meaning'>): Span[] {
  return [toned(tone, `${symbol} ${label[0]!.toUpperCase()}${label.slice(1)}`), faint(`: ${meaning}`)];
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

/** Shows what there is to say of a check besides its rates and its failures. */
export function findingDetails(finding: Finding, indent: string): Block[] {
  const { conflicts = [], advice, details, rates } = finding;
  const unjudged = rates.flatMap((rate) =>
    unjudgedText(rate.tally) ? `${conditionText(rate)}: ${unjudgedText(rate.tally)}` : [],
  );
  return labelled(indent, [
    ...conflicts.map((other) => ({ label: 'Against', text: `${formatPlace(other)} ${clipLine(other.text, 140)}` })),
    ...(unjudged.length > 0 ? [{ label: 'Counted', text: unjudged.join('\n') }] : []),
    ...details,
    { label: 'Advice', text: advice },
  ]);
}

/** Shows what was asked, what the check wanted and what went wrong. The request is cut at `longest` characters. */
export function proofBlocks(
  { wanted, definedAt }: Finding,
  failure: Failure,
  indent: string,
  longest: number,
): Block[] {
  return labelled(indent, [
    ...(failure.request ? [{ label: 'Request', text: clipLine(failure.request, longest) }] : []),
    { label: 'Check', text: [clipLine(wanted, longest), faint(` (${formatPlace(definedAt)})`)] },
    { label: 'Failed', text: [...excerptLine(failure), faint(` (${failure.source})`)] },
    ...(failure.details ?? []),
  ]);
}

function labelled(indent: string, rows: (Omit<Detail, 'text'> & { text: Line })[]): Block[] {
  return rows.map((row) => text(row.text, faint(indent + row.label.padEnd(9))));
}
