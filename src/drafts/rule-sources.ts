import { UserError } from '../errors.js';
import { findInstructions, type FoundInstructions } from '../instructions/find.js';
import { withImports } from '../instructions/imports.js';

/** Reads the instruction files and the documents that they import. */
export async function readRuleSources(root: string, { mayBeNone = false } = {}): Promise<FoundInstructions> {
  const { files, warnings } = await findInstructions(root);
  if (files.length > 0 || mayBeNone) return { files: await withImports(root, files), warnings };
  const nextStep = warnings[0] ?? 'Write an AGENTS.md, or see how it works on a sample with "agents-bench demo".';
  throw new UserError(`There is no instruction file, such as AGENTS.md or CLAUDE.md, in ${root}.`, nextStep);
}
