import { type Instance, render } from 'ink';
import { Lines } from './lines.js';
import { inkOutput } from './output.js';

export interface LiveArea {
  draw(lines: string[]): void;
  /** Wipes the area, so that other text can be printed. The next `draw` starts below that text. */
  erase(): void;
}

/** Lines at the foot of the terminal that are redrawn in place. It reads no keys, so Ctrl-C stays a signal. */
export function openLiveArea(stream: NodeJS.WriteStream): LiveArea {
  let instance: Instance | undefined;
  let height = 0;
  return {
    draw(lines) {
      height = lines.length;
      if (instance) instance.rerender(<Lines lines={lines} />);
      else
        instance = render(<Lines lines={lines} />, {
          stdout: inkOutput(stream),
          patchConsole: false,
          exitOnCtrlC: false,
        });
    },
    erase() {
      if (!instance) return;
      instance.unmount();
      instance = undefined;
      stream.cursorTo(0);
      stream.moveCursor(0, -height);
      stream.clearScreenDown();
    },
  };
}
