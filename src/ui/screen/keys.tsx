import { type Key as InkKey, useInput } from 'ink';
import { createContext, type PropsWithChildren, type ReactNode, use, useEffect, useRef, useState } from 'react';

/** A typed character, Ink's name for a key (`upArrow`, `pageDown`, `return`), or a combination such as `ctrl-d`. */
export type Key = string;

interface Listener {
  onKey(key: Key): void;
  isTyping: boolean;
}

const ARROWS = ['upArrow', 'downArrow', 'leftArrow', 'rightArrow'] as const;
const NAMED_KEYS = [...ARROWS, 'pageUp', 'pageDown', 'home', 'end', 'escape', 'tab'] as const;
const CONTROL_CHARACTERS: Record<string, Key> = {
  '\r': 'return',
  '\n': 'return',
  '\t': 'tab',
  '\b': 'backspace',
  '\u007F': 'backspace',
  '\u0003': 'ctrl-c',
};

const ListenerContext = createContext<{ current?: Listener }>({});

/**
 * Gives the keys to this component, and to no other. While `isTyping`, pasted characters come without a render
 * between them, so `onKey` must update the text with an updater function.
 */
export function useKeys(onKey: (key: Key) => void, { isActive = true, isTyping = false } = {}): void {
  const listener = use(ListenerContext);
  useEffect(() => {
    if (isActive) listener.current = { onKey, isTyping };
  });
}

/** Ink reports fast typing as one input. This queues the keys, so that each acts on the screen that the last one left. */
export function Keyboard({ onCtrlC, children }: PropsWithChildren<{ onCtrlC(): void }>): ReactNode {
  const listener = useRef<Listener>(undefined);
  const [queue, setQueue] = useState<Key[]>([]);
  useInput((input, flags) => {
    const keys = keysOf(input, flags);
    if (keys.includes('ctrl-c')) onCtrlC();
    else setQueue((waiting) => [...waiting, ...keys]);
  });
  useEffect(() => {
    if (queue.length === 0) return;
    const { onKey, isTyping } = listener.current!;
    const characters = [...queue, 'return'].findIndex((key) => !isCharacter(key));
    const count = isTyping ? Math.max(1, characters) : 1;
    for (const key of queue.slice(0, count)) onKey(key);
    setQueue((waiting) => waiting.slice(count));
  }, [queue]);
  return <ListenerContext value={listener}>{children}</ListenerContext>;
}

/** The text after a key was typed at its end. */
export function typed(text: string, key: Key): string {
  if (key === 'backspace') return [...text].slice(0, -1).join('');
  if (key === 'ctrl-u') return '';
  return isCharacter(key) ? text + key : text;
}

function isCharacter(key: Key): boolean {
  return /^\P{Cc}$/u.test(key);
}

function keysOf(input: string, flags: InkKey): Key[] {
  // Ink reports the Backspace key of most terminals as Delete.
  if (flags.backspace || flags.delete) return ['backspace'];
  const named = NAMED_KEYS.find((name) => flags[name]);
  if (named) return [named];
  return flags.ctrl ? [`ctrl-${input}`] : [...input].map((character) => CONTROL_CHARACTERS[character] ?? character);
}
