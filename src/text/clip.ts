import { inertLine } from './terminal.js';

/** At most `length` characters, never half of one. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Text from a user or an agent, fit for the middle of a sentence. */
export function clipLine(text: string, length: number): string {
  return clip(inertLine(text.slice(0, length * 20)), length);
}

/** `a, b and 3 more` */
export function listed(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
