import type { SavedCase } from '../setup/save.js';
import { confirmPrivate } from './confirm-private.js';
import { blank, type Block, faint, strong, text, verbatim } from './layout/blocks.js';
import { print } from './print.js';
import { printWarnings } from './rules.js';

/** Shows the whole file, which holds private text. */
export async function approveCase(
  { file, yaml, warnings }: SavedCase,
  { yes, dryRun }: { yes: boolean; dryRun: boolean },
): Promise<boolean> {
  const title = text(strong(`${file} would hold this, for all who read the repo to see:`));
  print([title, blank, ...yaml.split('\n').map((line) => verbatim(`  ${line}`))], process.stderr);
  printWarnings(warnings);
  return !dryRun && confirmPrivate('Save it?', yes);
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
