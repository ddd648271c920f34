import { loadInk } from '../ink/load.js';
import type { Screen } from './types.js';

export function canOpenScreen(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true && process.env.TERM !== 'dumb';
}

export async function openScreen(screen: Screen): Promise<'quit' | 'interrupted'> {
  const { showFullScreen } = await loadInk(() => import('../ink/full-screen.js'));
  return showFullScreen(screen);
}
