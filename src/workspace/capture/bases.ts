import { dirname, join } from 'node:path';
import { isInstructionPath } from '../../instructions/names.js';
import type { Entry } from './entry.js';

/** These settings and skills decide which rules reach the model, so they go with the instruction files. */
const AGENT_SETTINGS = /(^|\/)(\.(claude|agents|codex|gemini|opencode)\/|\.github\/skills\/|opencode\.jsonc?$)/;

/** Returns the files of an earlier commit, with today's agent settings and today's version of the `imported` paths. */
export function withTodaysGuidance(earlier: Entry[], today: Entry[], imported: readonly string[]): Entry[] {
  const isGuidance = ({ path }: Entry): boolean => AGENT_SETTINGS.test(path) || imported.includes(path);
  return [...earlier.filter((entry) => !isGuidance(entry)), ...today.filter(isGuidance)];
}

/** An instruction file may once have been a link, and then its target holds the rules of that time. */
export function linkedInstructions(entries: Entry[]): string[] {
  return entries.flatMap((entry) =>
    entry.kind === 'link' && isInstructionPath(entry.path) ? join(dirname(entry.path), entry.target) : [],
  );
}
