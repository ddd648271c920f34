import { type Key as InkKey, render, useApp, useInput, useStdout } from 'ink';
import { type ReactElement, useEffect, useReducer } from 'react';
import { linesOf, WIPE } from '../screen/open.js';
import type { Key, Screen } from '../screen/types.js';
import { Lines } from './lines.js';
import { inkOutput } from './output.js';

/** Redraws the screen after each key and each resize, until it quits or `signal` aborts. */
export async function showFullScreen(screen: Screen, signal: AbortSignal): Promise<'quit' | 'interrupted'> {
  let ending: 'quit' | 'interrupted' = 'interrupted';
  const app = render(<Host screen={screen} onQuit={() => (ending = 'quit')} />, {
    stdout: inkOutput(process.stdout),
    patchConsole: false,
    exitOnCtrlC: false,
  });
  signal.addEventListener('abort', () => app.unmount());
  await app.waitUntilExit();
  return ending;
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

  return <Lines lines={linesOf(screen)} />;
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
