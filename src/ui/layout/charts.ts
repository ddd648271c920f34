import { faint, type Span, type Tone, toned } from './blocks.js';

const HEIGHTS = '▁▂▃▄▅▆▇█';

/** Draws a share from 0 to 1 as a bar that is `width` cells long. */
export function bar(share: number, width: number, tone: Tone): Span[] {
  const filled = Math.round(Math.min(1, share) * width);
  return [toned(tone, '█'.repeat(filled)), faint('░'.repeat(width - filled))];
}

/** Draws shares from 0 to 1 as a sparkline, with dots where there is no figure yet. */
export function curve(shares: (number | null)[], tone: Tone): Span[] {
  const cells = shares.length > 8 ? 1 : 2;
  return shares.map((share) =>
    share === null
      ? faint('·'.repeat(cells))
      : toned(tone, HEIGHTS.charAt(Math.round(share * (HEIGHTS.length - 1))).repeat(cells)),
  );
}
