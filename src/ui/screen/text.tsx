import { Text, type TextProps } from 'ink';
import type { ReactNode } from 'react';
import type { Block, Line } from '../layout/blocks.js';
import { paint, renderBlocks } from '../layout/render.js';
import { useViewport } from './viewport.js';

/** One line, cut to fit its box. `paint` makes it safe, and it respects NO_COLOR, which Ink's own colours do not. */
export function TextLine({ line, wrap = 'truncate' }: { line: Line; wrap?: TextProps['wrap'] }): ReactNode {
  return <Text wrap={wrap}>{paint(line, useViewport()).replaceAll('\n', ' ')}</Text>;
}

/** Blocks as wide as the window, with each row cut to one line. */
export function Blocks({ blocks }: { blocks: Block[] }): ReactNode {
  return <Lines lines={renderBlocks(blocks, { ...useViewport(), clip: true })} />;
}

/** Lines from `renderBlocks`, for a view that shows only some of them. */
export function Lines({ lines }: { lines: string[] }): ReactNode {
  return lines.map((line, index) => (
    <Text key={index} wrap="truncate">
      {line || ' '}
    </Text>
  ));
}
