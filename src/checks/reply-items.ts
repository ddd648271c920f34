import type { Evidence } from '../evidence/evidence.js';
import { plainText } from './code-items.js';
import type { Item } from './item.js';

/** Returns one item for each reply that is not blank. */
export function replyItemsOf({ turns, answer }: Evidence): Item[] {
  return (turns ?? [{ answer, moment: undefined }]).flatMap(({ answer: text, moment }) =>
    text.trim() ? { text: plainText(text), place: 'answer', moment } : [],
  );
}
