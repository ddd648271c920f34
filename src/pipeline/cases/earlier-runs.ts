import { bytesOf } from '../../instructions/file.js';
import type { InstructionFile } from '../../instructions/types.js';
import { refuseDamaged } from '../../ledger/integrity.js';
import { runFoldersIn } from '../../ledger/locate.js';
import { readPlan, readRun, unlessDamaged } from '../../ledger/read.js';
import type { Plan, Run } from '../../ledger/types.js';

/** Returns the undamaged runs of these very instruction files that `isWanted` accepts, newest first. */
export function* runsOfInstructions(
  reportsFolder: string,
  instructions: readonly InstructionFile[],
  isWanted: (plan: Plan) => boolean,
): Generator<Run> {
  for (const folder of runFoldersIn(reportsFolder).reverse()) {
    const found = unlessDamaged(() => {
      const plan = readPlan(folder);
      if (!isWanted(plan) || !areSameFiles(plan.instructions, instructions)) return undefined;
      const run = readRun(folder);
      refuseDamaged(run);
      return run;
    });
    if (found) yield found;
  }
}

export function areSameFiles(a: readonly InstructionFile[], b: readonly InstructionFile[]): boolean {
  const isIn = (file: InstructionFile): boolean =>
    b.some((other) => other.path === file.path && other.link === file.link && bytesOf(other).equals(bytesOf(file)));
  return a.length === b.length && a.every(isIn);
}
