import { takeInventory } from '../inventory.js';
import { passagesOf } from '../passages.js';
import { staleNameFinder } from '../stale.js';
import type { InstructionFile } from '../types.js';
import type { Problem } from './types.js';

/** Finds what these files say that the repo on disk contradicts. Doubtful cases are not reported. */
export async function findProblems(root: string, files: readonly InstructionFile[]): Promise<Problem[]> {
  const staleNamesOf = await staleNameFinder(await takeInventory(root));
  return files.flatMap(passagesOf).flatMap((passage) =>
    staleNamesOf(passage).map(({ kind, name }) => ({
      file: passage.file,
      line: passage.line,
      kind,
      name,
      text: `The repo has no such ${kind}: ${name}`,
      fix: 'Correct it, or delete the mention.',
    })),
  );
}
