import type { Evidence } from '../evidence/evidence.js';
import type { ShellCommand } from '../shell/command.js';
import { innermostOf, purposeOf } from '../shell/files.js';
import { parseShell } from '../shell/parse.js';
import { manifestKindOf } from '../tasks/dependencies/manifests.js';

/** Tells whether a `run` matcher would find all that it may need, on a fresh workspace with the trial's diff. */
export function canReplay(command: string, { commits, files, unpatched, isPatchAltered }: Evidence): boolean {
  // What an agent installs goes to shared folders, and shows only in a manifest.
  if (unpatched || isPatchAltered || files.some(({ path }) => manifestKindOf(path))) return false;
  // A diff brings back files, but not commits.
  return commits.length === 0 || parseShell(command).commands.every(needsOnlyFiles);
}

/** Test runners and file tools qualify. A linter may ask git what has changed, and a script may do anything. */
function needsOnlyFiles(command: ShellCommand): boolean {
  const { name, program } = innermostOf(command.words);
  if (!program || name === 'source' || name === '.' || /\b(git|gh)\b|commit/.test(command.words.join(' ')))
    return false;
  return program.effect === 'none' || purposeOf(command) === 'test';
}
