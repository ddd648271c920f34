import { Box, type DOMElement, type Instance, measureElement, render } from 'ink';
import { createRef, type ReactNode } from 'react';
import { STOP_SIGNALS } from '../../signals.js';
import { Keyboard } from './keys.js';
import { ViewportProvider } from './viewport.js';

/** Switches to the alternate screen, hides the cursor and turns line wrapping off. */
const ENTER_FULL_SCREEN = '\u001B[?1049h\u001B[?25l\u001B[?7l';
const LEAVE_FULL_SCREEN = '\u001B[?7h\u001B[?25h\u001B[?1049l';
/** Terminals show what is written between these two at once, so that erasing a frame does not flicker. */
const [BEGIN_UPDATE, END_UPDATE] = ['\u001B[?2026h', '\u001B[?2026l'];

type Terminal = { stdin: NodeJS.ReadStream; stdout: NodeJS.WriteStream };

export type Ending = 'quit' | 'interrupted';

/** Takes over the terminal until `screen` calls Ink's `exit('quit')`. A signal or a bug restores the terminal too. */
export async function showFullScreen(screen: ReactNode, { stdin, stdout }: Terminal = process): Promise<Ending> {
  stdout.write(ENTER_FULL_SCREEN);
  const app = mount({ stdin, stdout }, () => stdout.cursorTo(0, 0));
  const interrupt = (): void => app.unmount();
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  try {
    app.rerender(
      <ViewportProvider>
        <Keyboard onCtrlC={interrupt}>{screen}</Keyboard>
      </ViewportProvider>,
    );
    return (await app.waitUntilExit()) === 'quit' ? 'quit' : 'interrupted';
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
    stdout.write(LEAVE_FULL_SCREEN);
  }
}

/** Shows `view` on stderr, below what has been printed. Returns a function that removes it again. */
export function showInline(view: ReactNode): () => void {
  const box = createRef<DOMElement>();
  let height = 0;
  const app = mount({ stdin: process.stdin, stdout: process.stderr }, () => {
    process.stderr.cursorTo(0);
    process.stderr.moveCursor(0, -Math.max(0, height - 1));
    height = box.current ? measureElement(box.current).height : 0;
  });
  const show = (node: ReactNode): void =>
    app.rerender(
      <Box ref={box} flexDirection="column">
        <ViewportProvider>{node}</ViewportProvider>
      </Box>,
    );
  // The box has to exist before the first frame that is measured.
  show(null);
  show(view);
  return () => {
    show(null);
    app.unmount();
  };
}

/**
 * When Ink 6 erases a frame that is taller than the window, as after a resize, it also deletes the user's scrollback.
 * With `debug`, Ink only writes frames, so the last one is erased here. Ink 8 has no such fault, but needs Node 22.
 */
function mount({ stdin, stdout }: Terminal, moveToFrameStart: () => void): Instance {
  const onRender = (): void => {
    stdout.write(BEGIN_UPDATE);
    moveToFrameStart();
    stdout.clearScreenDown();
    queueMicrotask(() => stdout.write(END_UPDATE));
  };
  return render(null, { stdin, stdout, debug: true, onRender, patchConsole: false, exitOnCtrlC: false });
}
