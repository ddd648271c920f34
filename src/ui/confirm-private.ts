import { UserError } from '../errors.js';
import { someoneIsWatching } from './display.js';

/** Private text that has just been shown goes into the repo only on a person's yes, or with `--yes`. */
export async function confirmPrivate(question: string, yes: boolean): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY || !someoneIsWatching())
    throw new UserError('Nothing was saved, since there is no terminal to ask at.', 'Read the text, then add --yes.');
  return (await import('./question.js')).askYesNo(question);
}
