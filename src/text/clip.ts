import { inertLine } from './terminal.js';

/** Shortens a text to at most `length` characters, without splitting a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Turns text from a user or an agent into one short, safe line that can be quoted in a message. */
export function clipLine(text: string, length: number): string {
  return clip(inertLine(text.slice(0, length * 20)), length);
}

/** Returns a list such as `a, b, c and 3 more`. */
export function listed(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
