import type { Block } from './layout/blocks.js';
import { type Canvas, renderBlocks } from './layout/render.js';

/** Longer lines are hard to read, however wide the window. */
const WIDEST_PAGE = 110;

/** Prints blocks. Lines are wrapped and coloured only on a terminal. */
export function print(blocks: Block[], stream: NodeJS.WriteStream = process.stdout): void {
  const canvas = canvasOf(stream);
  const lines = renderBlocks(blocks, {
    ...canvas,
    width: stream.isTTY ? Math.min(canvas.width, WIDEST_PAGE) : Infinity,
  });
  if (lines.length > 0) stream.write(`${lines.map(withoutLogCommands).join('\n')}\n`);
}

export function canOpenScreen(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true && process.env.TERM !== 'dumb';
}

export function canvasOf(stream: NodeJS.WriteStream): Canvas {
  return { width: stream.columns || 80, colour: stream.isTTY === true && stream.hasColors() };
}

/** CI runners treat `::name` at the start of a line, and `##[name]` anywhere in it, as a command. */
function withoutLogCommands(line: string): string {
  return line.replace(/^(\s*)::/, '$1\\::').replace(/##(\w*)\[/g, '##$1\\[');
}
