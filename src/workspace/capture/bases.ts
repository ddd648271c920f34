import { dirname, join } from 'node:path';
import { isAgentConfig, isInstructionPath } from '../../instructions/names.js';
import type { Entry } from './entry.js';

/** Returns the files of an earlier commit, with today's agent settings and today's version of the `imported` paths. */
export function withTodaysGuidance(earlier: Entry[], today: Entry[], imported: readonly string[]): Entry[] {
  const isGuidance = ({ path }: Entry): boolean => isAgentConfig(path) || imported.includes(path);
  return [...earlier.filter((entry) => !isGuidance(entry)), ...today.filter(isGuidance)];
}

/** An instruction file may once have been a link, and then its target holds the rules of that time. */
export function linkedInstructions(entries: Entry[]): string[] {
  return entries.flatMap((entry) =>
    entry.kind === 'link' && isInstructionPath(entry.path) ? join(dirname(entry.path), entry.target) : [],
  );
}
