import { type Block, faint, type Line, type Span, text, toned } from '../layout/blocks.js';
import { type Canvas, renderBlocks } from '../layout/render.js';
import type { Viewport } from './types.js';

export type Hint = [keys: string, action: string];

/** A title, a body that fills the window, and a footer of one line a block, which may say where the body is. */
export function framed(
  viewport: Viewport,
  title: Line,
  body: (viewport: Viewport) => string[],
  footer: () => Block[],
): string[] {
  const head = clipped([text(title), rule(viewport)], viewport);
  const height = Math.max(1, viewport.height - head.length - 1 - footer().length);
  const lines = body({ ...viewport, height });
  const foot = clipped([rule(viewport), ...footer()], viewport);
  return [...head, ...Array.from({ length: height }, (_, index) => lines[index] ?? ''), ...foot].slice(
    -viewport.height,
  );
}

export function clipped(blocks: Block[], canvas: Canvas): string[] {
  return renderBlocks(blocks, { ...canvas, clip: true });
}

export function hintLine(hints: Hint[]): Span[] {
  return hints.flatMap(([keys, action]) => [toned('accent', keys), faint(` ${action}  `)]);
}

export function rule({ width }: Canvas, label = ''): Block {
  return text(faint((label && ` ${label} ─`).padStart(width, '─')));
}
