import { UserError } from '../errors.js';
import type { SavedCase } from '../setup/save.js';
import { someoneIsWatching } from './display.js';
import { blank, type Block, faint, strong, text, verbatim } from './layout/blocks.js';
import { print } from './print.js';
import { printWarnings } from './rules.js';

/** Shows the whole file, which holds private text. Only a person's yes, or `--yes`, lets it be saved. */
export async function approveCase(
  { file, yaml, warnings }: SavedCase,
  { yes, dryRun }: { yes: boolean; dryRun: boolean },
): Promise<boolean> {
  const title = text(strong(`${file} would hold this, for all who read the repo to see:`));
  print([title, blank, ...yaml.split('\n').map((line) => verbatim(`  ${line}`))], process.stderr);
  printWarnings(warnings);
  if (dryRun || yes) return !dryRun;
  if (!process.stdin.isTTY || !someoneIsWatching())
    throw new UserError('Nothing was saved, since there is no terminal to ask at.', 'Read the text, then add --yes.');
  return (await import('./question.js')).askYesNo('Save it?');
}

export function printSaved({ file, id }: SavedCase, saved: boolean): void {
  if (!saved) return print([text('Nothing was saved.')]);
  const command = (words: string, purpose: string): Block =>
    verbatim([`  agents-bench ${words} ${id}`, faint(`  # ${purpose}`)]);
  print([
    text(strong(`Saved ${file}.`)),
    command('compliance --case', 'Does it happen again?'),
    command('ablate', 'Which part of the file matters?'),
    command('improve', 'Does another wording help?'),
  ]);
}
