/** @jsxImportSource preact */
import { area, line, symbol, symbolCircle, symbolDiamond } from 'd3-shape';
import type { JSX } from 'preact';
import type { Tally } from '../../experiments/types.js';
import { intervalText, percent, rateText, unjudgedText } from '../view/numbers.js';
import type { Tone } from '../view/standings.js';

// Marks are placed in percent, not through a viewBox, so that a plot fills any width and its text keeps its size.
const at = (share: number): string => `${Number((share * 100).toFixed(2))}%`;
const dot = symbol(symbolCircle, 70)()!;
const diamond = symbol(symbolDiamond, 48)()!;
const ratings = [1, 2, 3, 4, 5];
const ratingShare = (rating: number): number => (rating - 1) / 4;

export interface IntervalRow {
  label: string;
  tally: Tally;
  /** A row to compare against has none, and a hollow mark. */
  tone?: Tone;
}

/** Shows rates with their intervals, from 0 to 100%, with a line at each bucket's edge. */
export function Intervals({ rows, threshold }: { rows: IntervalRow[]; threshold?: number }): JSX.Element {
  return (
    <div class="intervals">
      {rows.map(({ label, tally, tone }) => (
        <>
          <span class="soft">{label}</span>
          <svg width="100%" height="22" role="img" class={tone ?? 'none hollow'}>
            <title>{describe(label, tally)}</title>
            {[0, 0.5, 0.7, 0.9, 1].map((edge) => (
              <line class="grid" x1={at(edge)} x2={at(edge)} y2="22" />
            ))}
            {threshold ? <line class="threshold" x1={at(threshold)} x2={at(threshold)} y2="22" /> : null}
            {tally.interval && (
              <line class="range" x1={at(tally.interval[0])} x2={at(tally.interval[1])} y1="11" y2="11" />
            )}
            {tally.rate !== null && <Mark x={tally.rate} y={0.5} shape={tone ? dot : diamond} />}
          </svg>
          <span>{rateText(tally)}</span>
          {unjudgedText(tally) && <small class="wide">{unjudgedText(tally)}</small>}
        </>
      ))}
    </div>
  );
}

export function IntervalAxis(): JSX.Element {
  return (
    <div class="intervals" aria-hidden="true">
      <span />
      <svg width="100%" height="14">
        {[0, 0.5, 0.7, 0.9].map((edge) => (
          <text x={at(edge)} y="11" text-anchor="middle">
            {edge === 0.9 ? '90%' : edge * 100}
          </text>
        ))}
      </svg>
    </div>
  );
}

/** Shows a person's rating and the agent's own, from 1 to 5, with a line between them. */
export function RatingPairs({ rows }: { rows: { label: string; human: number; self: number }[] }): JSX.Element {
  return (
    <div class="intervals">
      {rows.map(({ label, human, self }) => (
        <>
          <span class="soft">{label}</span>
          <svg width="100%" height="22" role="img" class="good">
            <title>{`${label}: human ${human}, own ${self}`}</title>
            {ratings.map((rating) => (
              <line class="grid" x1={at(ratingShare(rating))} x2={at(ratingShare(rating))} y2="22" />
            ))}
            <line class="range" x1={at(ratingShare(human))} x2={at(ratingShare(self))} y1="11" y2="11" />
            <Mark x={ratingShare(human)} y={0.5} shape={dot} />
            <g class="none hollow">
              <Mark x={ratingShare(self)} y={0.5} shape={diamond} />
            </g>
          </svg>
          <span>{`${human.toFixed(1)} / ${self.toFixed(1)}`}</span>
        </>
      ))}
    </div>
  );
}

export function RatingAxis(): JSX.Element {
  return (
    <div class="intervals" aria-hidden="true">
      <span />
      <svg width="100%" height="14">
        {ratings.map((rating) => (
          <text x={at(ratingShare(rating))} y="11" text-anchor="middle">
            {rating}
          </text>
        ))}
      </svg>
    </div>
  );
}

export interface CurvePoint {
  label: string;
  tally: Tally;
  /** If true, a dashed line is drawn through the plot at this point. */
  flagged?: boolean;
}

/** Shows a rate over evenly spaced points, with its interval as a band. */
export function Curve({ points, tone, unit }: { points: CurvePoint[]; tone: Tone; unit: string }): JSX.Element {
  const last = points.length - 1;
  const placed = points.map((point, index) => ({ ...point, x: last === 0 ? 0.5 : index / last }));
  const measured = placed.filter(({ tally }) => tally.rate !== null);
  type Placed = (typeof placed)[number];
  const across = ({ x }: Placed): number => x * 1000;
  const down = (rate: number): number => (1 - rate) * 1000;
  const path = line<Placed>(across, ({ tally }) => down(tally.rate!)).digits(0);
  const band = area<Placed>(
    across,
    ({ tally }) => down(tally.interval![0]),
    ({ tally }) => down(tally.interval![1]),
  ).digits(0);
  const roomy = points.reduce((length, { label }) => length + label.length + 2, 0) <= 40;
  return (
    <div class={`curve ${tone}`}>
      <svg width="100%" height="120" role="img">
        <title>{`Rate by ${unit}, from ${percent(measured[0]?.tally.rate ?? null)} to ${percent(measured.at(-1)?.tally.rate ?? null)}`}</title>
        {[0, 0.5, 1].map((rate) => (
          <>
            <line class="grid" x2="100%" y1={at(1 - rate)} y2={at(1 - rate)} />
            <text x="-9" y={at(1 - rate)} dy="4" text-anchor="end">
              {percent(rate)}
            </text>
          </>
        ))}
        <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
          <path class="band" d={band(measured) ?? ''} />
          <path class="path" d={path(measured) ?? ''} />
        </svg>
        {measured.length === 1 &&
          measured.map(({ x, tally: { interval } }) => (
            <line class="range" x1={at(x)} x2={at(x)} y1={at(1 - interval![0])} y2={at(1 - interval![1])} />
          ))}
        {placed.map(({ x, label, tally, flagged }, index) => (
          <>
            {flagged && <line class="threshold" x1={at(x)} x2={at(x)} y2="100%" />}
            {tally.rate !== null && (flagged || last < 25) && (
              <Mark x={x} y={1 - tally.rate} shape={dot} title={describe(label, tally)} />
            )}
            {(roomy || index === 0 || index === last) && (
              <text x={at(x)} y="100%" dy="18" text-anchor={roomy ? 'middle' : index === 0 ? 'start' : 'end'}>
                {label}
              </text>
            )}
          </>
        ))}
      </svg>
    </div>
  );
}

function Mark({ x, y, shape, title }: { x: number; y: number; shape: string; title?: string }): JSX.Element {
  return (
    <svg x={at(x)} y={at(y)}>
      <path class="mark" d={shape}>
        {title && <title>{title}</title>}
      </path>
    </svg>
  );
}

function describe(label: string, tally: Tally): string {
  return tally.rate === null
    ? `${label}: not measured`
    : `${label}: ${rateText(tally)}, interval ${intervalText(tally.interval)}`;
}
