import { loadInk } from '../ink/load.js';
import { canvasOf } from '../print.js';
import type { Screen } from './types.js';

const HOME = '\u001B[H';
export const WIPE = `\u001B[2J${HOME}`;
/** The alternate screen, with no cursor and with the terminal's own line wrapping off. */
const ENTER = `\u001B[?1049h\u001B[?25l\u001B[?7l${WIPE}`;
const LEAVE = '\u001B[?7h\u001B[?25h\u001B[?1049l';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function canOpenScreen(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true && process.env.TERM !== 'dumb';
}

/** Takes over the terminal until the screen quits, and gives it back as it was, after a signal or a bug too. */
export async function openScreen(screen: Screen): Promise<'quit' | 'interrupted'> {
  const { stdin, stdout } = process;
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    // Ink is slow to load, so the first frame is drawn without it. Keys wait in the terminal meanwhile.
    stdin.setRawMode(true);
    const first = linesOf(screen).join('\n');
    stdout.write(ENTER + first + HOME);
    const { showFullScreen } = await loadInk(() => import('../ink/full-screen.js'));
    if (linesOf(screen).join('\n') !== first) stdout.write(WIPE);
    return interruption.signal.aborted ? 'interrupted' : await showFullScreen(screen, interruption.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    stdout.write(LEAVE);
    stdin.setRawMode(false);
  }
}

/** Ink ends each frame with a line break, which takes the last row. */
export function linesOf(screen: Screen): string[] {
  return screen.frame({ ...canvasOf(process.stdout), height: Math.max(1, (process.stdout.rows || 24) - 1) });
}
