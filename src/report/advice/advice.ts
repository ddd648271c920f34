import { clipLine } from '../../text/clip.js';

export interface Advice {
  code: string;
  /** Advice that asks for a change ends in one command or one edit. Commands and names stand between backticks. */
  text: string;
  /** The evidence is enough to test the file without the rule. */
  isRemovable?: true;
}

export function advice(code: string, ...sentences: (string | false | undefined)[]): Advice {
  return { code, text: sentences.filter(Boolean).join(' ') };
}

export function sentence(text: string): string {
  const line = clipLine(text, 400);
  return /[.!?…]$/.test(line) ? line : `${line}.`;
}
