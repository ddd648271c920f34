import { type Key as InkKey, render, useApp, useInput, useStdout } from 'ink';
import { type ReactElement, useEffect, useReducer } from 'react';
import { canvasOf } from '../print.js';
import type { Key, Screen } from '../screen/types.js';
import { Lines } from './lines.js';
import { inkOutput } from './output.js';

const WIPE = '\u001B[2J\u001B[H';
/** The alternate screen, with the terminal's own line wrapping off. */
const ENTER = `\u001B[?1049h\u001B[?7l${WIPE}`;
const LEAVE = '\u001B[?7h\u001B[?1049l';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Takes over the terminal until the screen quits, and gives it back as it was, after a signal or a bug too. */
export async function showFullScreen(screen: Screen): Promise<'quit' | 'interrupted'> {
  let ending: 'quit' | 'interrupted' = 'interrupted';
  process.stdout.write(ENTER);
  const app = render(<Host screen={screen} onQuit={() => (ending = 'quit')} />, {
    stdout: inkOutput(process.stdout),
    patchConsole: false,
    exitOnCtrlC: false,
  });
  const interrupt = (): void => app.unmount();
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await app.waitUntilExit();
    return ending;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    process.stdout.write(LEAVE);
  }
}

function Host({ screen, onQuit }: { screen: Screen; onQuit: () => void }): ReactElement {
  const [, redraw] = useReducer((frames: number) => frames + 1, 0);
  const { exit } = useApp();
  const { write } = useStdout();

  useEffect(() => {
    const onResize = (): void => {
      write(WIPE);
      redraw();
    };
    process.stdout.on('resize', onResize);
    return () => void process.stdout.off('resize', onResize);
  }, [write]);

  useInput((input, flags) => {
    try {
      for (const key of keysOf(input, flags)) {
        if (key === 'ctrl-c') return exit();
        if (screen.press(key) !== 'quit') continue;
        onQuit();
        return exit();
      }
      redraw();
    } catch (error) {
      exit(error as Error);
    }
  });

  // Ink ends each frame with a line break, which takes the last row.
  const height = Math.max(1, (process.stdout.rows || 24) - 1);
  return <Lines lines={screen.frame({ ...canvasOf(process.stdout), height }).slice(0, height)} />;
}

const NAMED_KEYS: [keyof InkKey, Key][] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageUp'],
  ['pageDown', 'pageDown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'escape'],
  ['tab', 'tab'],
  ['backspace', 'backspace'],
  ['delete', 'backspace'],
];

const CONTROL_KEYS: Record<string, Key> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\u007F': 'backspace',
  '\u0003': 'ctrl-c',
};

/** Fast typing and pasting arrive as one piece of input. */
function keysOf(input: string, flags: InkKey): Key[] {
  const named = NAMED_KEYS.find(([flag]) => flags[flag]);
  if (named) return [named[1]];
  return flags.ctrl ? [`ctrl-${input}`] : [...input].map((character) => CONTROL_KEYS[character] ?? character);
}
