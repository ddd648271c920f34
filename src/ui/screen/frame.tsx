import { Box } from 'ink';
import type { PropsWithChildren, ReactNode } from 'react';
import { faint, type Line, type Span, text, toned } from '../layout/blocks.js';
import { Blocks, TextLine } from './text.js';
import { useViewport } from './viewport.js';

export type Hint = [keys: string, action: string];

type FrameProps = PropsWithChildren<{ title: Line; status?: Span[]; hints: Hint[] }>;

/** The title, the footer and a divider next to each. */
const FRAME_ROWS = 4;

export function useBodyHeight(): number {
  return Math.max(1, useViewport().height - FRAME_ROWS);
}

/** Fills the window with a title, a body, and a footer that lists keys. A tiny window loses the top first. */
export function Frame({ title, status = [], hints, children }: FrameProps): ReactNode {
  const keys = hints.flatMap(([names, action]) => [toned('accent', names), faint(` ${action}  `)]);
  return (
    <Box flexDirection="column" height={useViewport().height} justifyContent="flex-end" overflowY="hidden">
      <Box flexDirection="column" flexShrink={0}>
        <Blocks blocks={[text(title)]} />
        <Divider />
        <Pane height={useBodyHeight()}>{children}</Pane>
        <Divider />
        <Blocks blocks={[text([...status, ...keys])]} />
      </Box>
    </Box>
  );
}

/** Takes exactly `height` rows. What does not fit is cut off at the bottom. */
export function Pane({ height, children }: PropsWithChildren<{ height: number }>): ReactNode {
  return (
    <Box flexDirection="column" height={height} flexShrink={0} overflowY="hidden">
      <Box flexDirection="column" flexShrink={0}>
        {children}
      </Box>
    </Box>
  );
}

export function Divider({ label = '' }: { label?: string }): ReactNode {
  return <TextLine line={faint((label && ` ${label} ─`).padStart(useViewport().width, '─'))} />;
}
