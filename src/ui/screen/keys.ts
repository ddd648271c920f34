import type { Key } from './types.js';

/** Where a movement key leads among `length` lines, or undefined for any other key. */
export function moved(
  key: Key,
  position: number,
  { length, page }: { length: number; page: number },
): number | undefined {
  const steps: [Key[], number][] = [
    [['down', 'j'], 1],
    [['up', 'k'], -1],
    [['pageDown', ' ', 'ctrl-f'], page],
    [['pageUp', 'b', 'ctrl-b'], -page],
    [['ctrl-d'], Math.ceil(page / 2)],
    [['ctrl-u'], -Math.ceil(page / 2)],
    [['end', 'G'], length],
    [['home', 'g'], -length],
  ];
  const step = steps.find(([keys]) => keys.includes(key))?.[1];
  return step === undefined ? undefined : Math.max(0, Math.min(length - 1, position + step));
}

/** The text after a key was typed at its end. */
export function typed(text: string, key: Key): string {
  if (key === 'backspace') return [...text].slice(0, -1).join('');
  if (key === 'ctrl-u') return '';
  return /^\P{Cc}$/u.test(key) ? text + key : text;
}
